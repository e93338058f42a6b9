"""A map on the screen, as the battlefield and the editor both show it."""

from bugbattle.client.board.camera import Camera
from bugbattle.client.board.scenery import Scenery, preview
from bugbattle.client.board.sites import site_picture
from bugbattle.client.board.wording import describe
from bugbattle.war.geometry.outlines import obstacle_at

__all__ = ["Camera", "Scenery", "describe", "obstacle_at", "preview", "site_picture"]
