FROM python:3.13-slim AS build
RUN pip install --no-cache-dir uv
ENV UV_PROJECT_ENVIRONMENT=/opt/duelarcane UV_COMPILE_BYTECODE=1
WORKDIR /source
COPY pyproject.toml uv.lock ./
RUN uv sync --frozen --no-dev --no-install-project
COPY . .
RUN uv sync --frozen --no-dev --no-editable

FROM python:3.13-slim
# Cards draw Asian scripts and emoji with these fonts. Pillow joins letters only if it finds FriBiDi.
RUN apt-get update && apt-get install -y --no-install-recommends \
    fonts-wqy-microhei fonts-freefont-ttf fonts-noto-color-emoji libfribidi0 \
    && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 1000 --create-home arcane && install -d -o arcane -m 700 /data
COPY --from=build /opt/duelarcane /opt/duelarcane
ENV PATH=/opt/duelarcane/bin:$PATH DUELARCANE_DATA=/data PYTHONUNBUFFERED=1
USER arcane
WORKDIR /home/arcane
VOLUME /data
EXPOSE 8000
CMD ["duelarcane", "serve", "--host", "0.0.0.0"]
