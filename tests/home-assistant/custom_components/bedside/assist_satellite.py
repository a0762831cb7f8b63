"""The satellite, as `assist_satellite.bedside`."""

from collections.abc import Callable
from typing import Any

from homeassistant.components.assist_satellite import (
    AssistSatelliteAnnouncement,
    AssistSatelliteConfiguration,
    AssistSatelliteEntity,
    AssistSatelliteEntityFeature,
)


class Bedside(AssistSatelliteEntity):
    _attr_name = "Bedside"
    _attr_supported_features = AssistSatelliteEntityFeature.ANNOUNCE

    async def async_announce(self, announcement: AssistSatelliteAnnouncement) -> None:
        self._attr_extra_state_attributes = {"said": announcement.message}
        self.async_write_ha_state()

    def async_get_configuration(self) -> AssistSatelliteConfiguration:
        return AssistSatelliteConfiguration([], [], 0)

    async def async_set_configuration(self, config: AssistSatelliteConfiguration) -> None:
        pass

    def on_pipeline_event(self, event: object) -> None:
        pass


async def async_setup_platform(
    _hass: object, _config: object, add_entities: Callable[[list[Any]], None], _discovery: object = None
) -> None:
    add_entities([Bedside()])
