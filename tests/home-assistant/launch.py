"""Home Assistant's own entry point, without the integrations that it always loads and that need a network."""

import sys

from aiohttp import ThreadedResolver
from homeassistant import __main__ as hass
from homeassistant import bootstrap
from homeassistant.components.network import util
from homeassistant.helpers import aiohttp_client


def loopback(_target: str) -> str:
    return "127.0.0.1"


bootstrap.DEFAULT_INTEGRATIONS.clear()
bootstrap.DEFAULT_INTEGRATIONS_RECOVERY_MODE.clear()
bootstrap.CRITICAL_INTEGRATIONS.clear()
util.async_get_source_ip = loopback
# Its own resolver needs multicast, which the loopback interface lacks.
aiohttp_client._async_get_or_create_resolver = lambda _hass: ThreadedResolver()
sys.exit(hass.main())
