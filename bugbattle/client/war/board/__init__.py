"""A map on the screen, as the battlefield and the editor both show it."""

from bugbattle.client.war.board.camera import Camera
from bugbattle.client.war.board.ground.scenery import Scenery, preview
from bugbattle.client.war.board.sites import site_picture
from bugbattle.client.war.board.wording import describe
from bugbattle.war.geometry.outlines import obstacle_at

__all__ = ["Camera", "Scenery", "describe", "obstacle_at", "preview", "site_picture"]
