"""Studies for designers and tournaments for organisers, of any game that has a `~gameengines.GameSpec`."""

from gameengines.study.competition import tournament
from gameengines.study.entries import Entry, Refusal
from gameengines.study.estimates import Estimate, Worth
from gameengines.study.findings import Findings
from gameengines.study.measuring import run
from gameengines.study.outcome import Tournament
from gameengines.study.report import Study

__all__ = ["Entry", "Estimate", "Findings", "Refusal", "Study", "Tournament", "Worth", "run", "tournament"]
