"""Times as files spell them, turned into instants. What has two readings is refused, not guessed."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta, tzinfo
from typing import Literal

from dateutil import parser

from amber.importing.records import BadRecord

DateOrder = Literal["day-first", "month-first"]

_DAY_AND_MONTH = re.compile(r"(?<![\d:./-])(\d{1,2})([./-]) ?(\d{1,2})\2 ?(\d{4}|\d{2})(?!\d)")
_COUNT = re.compile(r"\d+([.,]\d+)?")
_CJK_DATE = re.compile(r"(\d{4})\s*[年년]\s*(\d{1,2})\s*[月월]\s*(\d{1,2})\s*[日일]")
_NAMED_OFFSET = re.compile(r"\b(?:GMT|UTC) ?(?=[+-]\d)")
_SPREADSHEET_EPOCH = datetime(1899, 12, 30)


def order_shown_by(values: Iterable[object]) -> DateOrder | None:
    """The order of day and month that a file's dates prove, if they prove exactly one."""
    orders = {_own_order(value) for value in values if isinstance(value, str)} - {None}
    return orders.pop() if len(orders) == 1 else None


def _own_order(text: str) -> DateOrder | None:
    match = _DAY_AND_MONTH.search(text)
    if match is None:
        return None
    if int(match[3]) > 12:
        return "month-first"
    return "day-first" if int(match[1]) > 12 or match[2] == "." else None


def instant(value: object, zone: tzinfo, file_order: Callable[[], DateOrder | None]) -> str:
    """ISO 8601 in UTC. `zone` is for times that name none; `file_order` is asked only about 01/02/2024."""
    try:
        moment = _parse(str(value).strip(), file_order)
        return (moment if moment.tzinfo else moment.replace(tzinfo=zone)).astimezone(UTC).isoformat()
    except BadRecord:
        raise
    except (ValueError, ArithmeticError, OSError):
        raise BadRecord(f"{str(value)[:60]!r} is not a full date; write it like 2026-03-01T09:30:00Z") from None


def _parse(text: str, file_order: Callable[[], DateOrder | None]) -> datetime:
    if len(text) > 100:
        raise ValueError(text)
    if _COUNT.fullmatch(text) and len(text) != len("20260301"):
        return _from_count(float(text.replace(",", ".")))
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    if _COUNT.fullmatch(text):
        return _from_count(float(text.replace(",", ".")))
    # The parser reads GMT+2 the POSIX way, as two hours west; people and browsers mean east.
    text = _NAMED_OFFSET.sub("", _CJK_DATE.sub(r"\1-\2-\3 ", text))
    day_first = _is_day_first(text, file_order)
    # The parser fills what is missing from a default, so two defaults show whether anything was.
    one, other = (
        parser.parse(text, dayfirst=day_first, default=default, tzinfos=_zone)
        for default in (datetime(2000, 1, 1), datetime(2004, 3, 3))
    )
    if one != other:
        raise ValueError(text)
    return one


def _is_day_first(text: str, file_order: Callable[[], DateOrder | None]) -> bool:
    match = _DAY_AND_MONTH.search(text)
    if match is None or int(match[1]) == int(match[3]):
        return False
    order = _own_order(text) or file_order()
    if order is None:
        raise BadRecord(f"the date {text!r} is ambiguous; pass --dates day-first or --dates month-first")
    return order == "day-first"


def _zone(name: str | None, offset: int | None) -> int | None:
    if name and offset is None:
        raise BadRecord(f"the time zone {name!r} is ambiguous; give its offset, such as -05:00")
    return offset


def _from_count(count: float) -> datetime:
    """A spreadsheet's days (1954 to 2119), or Unix time (1973 to 2286) in seconds or a finer unit."""
    if 20_000 <= count < 80_000:
        return _SPREADSHEET_EPOCH + timedelta(seconds=round(count * 86_400))
    for per_second in (1, 1e3, 1e6, 1e9):
        if 1e8 <= count / per_second < 1e10:
            return datetime.fromtimestamp(count / per_second, UTC)
    raise ValueError(count)
