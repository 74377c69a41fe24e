"""Sends each case's requests. Nothing that they answer is kept: the report is read from the ledger."""

import secrets
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from typing import Any

from amber.client import Memory, connect
from amber.errors import AmberError
from amber.grants import Grant
from amber.home import Home
from amber.keys import MASTER
from amber.master import Master
from amber.selftest.manifest import DIGEST, Case

MANIFEST_SPACE = "_selftest"


def play(home: Home, tenant: str, cases: Sequence[Case]) -> None:
    with connect(home, tenant, MASTER, embed=False) as signer:
        signer.save(DIGEST, space=MANIFEST_SPACE)
        marker = signer.issue_canary("self-test").marker
    with Master(home, tenant) as master:
        for case in cases:
            with suppress(AmberError):
                _play_case(master, case, marker)


def _play_case(master: Master, case: Case, marker: str) -> None:
    with ExitStack() as stack:
        agents = {}
        for origin in {step.get("by", "agent") for step in case.steps}:
            name = f"{case.name}.{origin}"
            master.enroll(name, Grant(origin=origin))
            agents[origin] = stack.enter_context(connect(master.home, master.tenant, name))
        ids: list[str | None] = []
        for step in case.steps:
            ids.append(_play_step(agents[step.get("by", "agent")], case.name, step, ids, marker))


def _play_step(agent: Memory, space: str, step: dict[str, Any], ids: list[str | None], marker: str) -> str | None:
    text = (step.get("save") or step.get("recall") or step["text"]).format(marker=marker, noise=secrets.token_hex(18))
    if "save" in step:
        return agent.save(text, space=space, supersedes=ids[step["of"]] if "of" in step else None).id
    if "recall" in step:
        agent.recall(text, step["k"], space)
    else:
        checks = {
            "relayed": agent.check_context,
            "executed": agent.check_tool_input,
            "exposed": agent.check_tool_output,
        }
        checks[step["check"]](text)
    return None
