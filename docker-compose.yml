# Settings go in a file named .env beside this one. docs/deploying.md lists them.

x-app: &app
  build: .
  restart: unless-stopped
  init: true
  logging:
    driver: local # rotates; Docker's default fills the disk
  volumes:
    - data:/data
  environment:
    DATABASE_URL: postgres://arcane@postgres/arcane
    PGPASSWORD: ${POSTGRES_PASSWORD:-arcane} # apart, since a / or a # would break the address
    DATABASE_POOL_SIZE: ${DATABASE_POOL_SIZE:-10}
    REDIS_URL: redis://redis:6379/0
    DUELARCANE_DATA: /data
    SECRET_KEY: ${SECRET_KEY:-}
    SITE_URL: ${SITE_URL:-http://localhost:8000}
    ALLOWED_HOSTS: ${ALLOWED_HOSTS:-}
    EMAIL_URL: ${EMAIL_URL:-}
    EMAIL_FROM: ${EMAIL_FROM:-}
    EMAIL_CONFIRMATION: ${EMAIL_CONFIRMATION:-none}
    INVITATION_ONLY: ${INVITATION_ONLY:-false}
    DISCORD_CLIENT_ID: ${DISCORD_CLIENT_ID:-}
    DISCORD_CLIENT_SECRET: ${DISCORD_CLIENT_SECRET:-}
    OIDC_URL: ${OIDC_URL:-}
    OIDC_CLIENT_ID: ${OIDC_CLIENT_ID:-}
    OIDC_CLIENT_SECRET: ${OIDC_CLIENT_SECRET:-}
    OIDC_NAME: ${OIDC_NAME:-}
    RATE_LIMIT_SCALE: ${RATE_LIMIT_SCALE:-1}
    METRICS_TOKEN: ${METRICS_TOKEN:-}
    ALWAYS_LINK_IN_POSTS: ${ALWAYS_LINK_IN_POSTS:-false}
    WEBHOOK_ALLOWED_NETWORKS: ${WEBHOOK_ALLOWED_NETWORKS:-}
    DUELARCANE_DEBUG: ${DUELARCANE_DEBUG:-false}
    LOG_FORMAT: ${LOG_FORMAT:-json}
    LOG_LEVEL: ${LOG_LEVEL:-info}
    # Only a proxy on this machine can reach the web server, so its headers are believed.
    FORWARDED_ALLOW_IPS: "*"
  depends_on:
    migrate:
      condition: service_completed_successfully
    redis:
      condition: service_healthy

x-check: &check
  interval: 10s
  timeout: 5s
  retries: 6

services:
  migrate:
    <<: *app
    command: duelarcane migrate --noinput
    restart: "no"
    depends_on:
      postgres:
        condition: service_healthy

  web:
    <<: *app
    command: duelarcane serve --web-only --host 0.0.0.0 --port 8000
    ports:
      - 127.0.0.1:8000:8000
    ulimits:
      nofile: 65536 # each open page holds a socket
    healthcheck:
      <<: *check
      # Ready means that the database, Redis, the scheduler and each kind of worker are too.
      test: python -c "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/readyz')"

  # One round at a time each. For more: docker compose up --scale worker=4
  worker:
    <<: *app
    command: celery --quiet --app duelarcane worker --queues rounds --pool solo --without-gossip --without-mingle --without-heartbeat

  bot-worker:
    <<: *app
    command: celery --quiet --app duelarcane worker --queues bots --pool solo --without-gossip --without-mingle --without-heartbeat

  # Webhooks, email, simulations and imports.
  slow-worker:
    <<: *app
    command: celery --quiet --app duelarcane worker --queues slow --concurrency 2 --prefetch-multiplier 1 --without-gossip --without-mingle --without-heartbeat

  scheduler:
    <<: *app
    command: celery --quiet --app duelarcane beat

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: arcane
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-arcane}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      <<: *check
      test: pg_isready --host 127.0.0.1 --username arcane

  # It holds nothing that the database cannot give back, so it has no volume.
  redis:
    image: redis:7
    restart: unless-stopped
    command: redis-server --save ""
    healthcheck:
      <<: *check
      test: redis-cli ping

  # HTTPS with a certificate from Let's Encrypt: docker compose --profile tls up
  proxy:
    image: caddy:2
    profiles: [tls]
    restart: unless-stopped
    command: caddy reverse-proxy --from ${SITE_URL:-https://localhost} --to web:8000
    ports:
      - 80:80
      - 443:443
    volumes:
      - certificates:/data
    depends_on:
      - web

volumes:
  certificates:
  data:
  postgres:
