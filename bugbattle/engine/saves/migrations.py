"""Brings what an earlier release wrote into today's shape. `file_format.read` calls this on every record.

Setups, states and actions are hashed, so they are never migrated: their new fields default to UNSET.
"""

from msgspec import UNSET
from msgspec.structs import replace

from bugbattle.engine.result import places_of
from bugbattle.engine.saves.records import Played, SaveRecord, StoredResult


def upgrade(record: SaveRecord) -> SaveRecord:
    if isinstance(record, Played) and record.result and record.result.places is UNSET:
        return replace(record, result=_rank(record.result))
    return record


def _rank(result: StoredResult) -> StoredResult:
    """0.1.0 stored one winner and no places."""
    winners = () if result.winner is None else (result.winner,)
    return replace(result, winners=winners, places=places_of(winners, result.scores))
