"""A tenant's upkeep. A job does one short slice and says how much that was; with nothing to do it writes nothing."""

from collections.abc import Callable

from amber.housekeeper.audit import audit_vectors
from amber.housekeeper.keeper import Keeper
from amber.housekeeper.vectors import embed_backlog
from amber.weighing import weigh

Job = Callable[[Keeper], int]


def reweight(keeper: Keeper) -> int:
    return weigh(keeper, keeper.connection)


def tend_index(keeper: Keeper) -> int:
    return int(keeper.value("SELECT amber.upkeep(%s)", keeper.tenant))


JOBS: list[Job] = [
    embed_backlog,
    tend_index,
    reweight,
]

# Jobs that write an entry however little they have to do, so a running housekeeper lets their work gather.
OCCASIONAL_JOBS: list[Job] = [
    audit_vectors,
]
