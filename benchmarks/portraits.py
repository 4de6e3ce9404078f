"""How much memory it takes to read the largest portrait of each kind."""

import math
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from benchmarks.figures import Figure, at_most
from benchmarks.scale import Scale
from rig.sites import blank_site

# The costliest mode of each kind, and its largest size in megapixels.
KINDS = {
    "JPEG": ("CMYK", 25, {"format": "JPEG"}),
    "progressive JPEG": ("CMYK", 8, {"format": "JPEG", "progressive": True}),
    "PNG": ("RGBA", 16, {"format": "PNG"}),
    "GIF": ("P", 16, {"format": "GIF"}),
    "WebP": ("RGBA", 4, {"format": "WEBP", "lossless": True, "method": 0}),
}
MEASURE = """
import re, sys, django
django.setup()
from arbiter.sheets.portraits import read_picture
def kilobytes(name):
    return int(re.search(name + r":\\s+(\\d+)", open("/proc/self/status").read())[1])
before = kilobytes("VmRSS")
read_picture(open(sys.argv[1], "rb"))
print(kilobytes("VmHWM") - before)
"""


def figures(scale: Scale) -> Iterator[Figure]:
    env = {"DJANGO_SETTINGS_MODULE": "duelarcane.settings"}
    with tempfile.TemporaryDirectory() as folder, blank_site(env) as site:
        path = Path(folder, "portrait")
        for kind, (mode, megapixels, options) in KINDS.items():
            side = math.isqrt(megapixels * 2**20)
            Image.linear_gradient("L").resize((side, side)).convert(mode).save(path, **options)
            said = subprocess.check_output([sys.executable, "-c", MEASURE, path], env=site.env)
            yield at_most(f"Memory for the largest {kind} portrait", int(said) / 1000, 100, "MB")
