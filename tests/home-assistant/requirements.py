"""Prints the packages that the tested integrations import. Home Assistant cannot install them without a network."""

import json
from importlib.resources import files

INTEGRATIONS = [
    "assist_pipeline",
    "assist_satellite",
    "camera",
    "conversation",
    "ffmpeg",
    "file_upload",
    "hassio",
    "image_upload",
    "mobile_app",
    "recorder",
    "stream",
    "tts",
]

for name in INTEGRATIONS:
    manifest = files("homeassistant") / "components" / name / "manifest.json"
    for requirement in json.loads(manifest.read_text()).get("requirements", []):
        print(requirement)
