"""Times that users write, as microseconds since 1970."""

import re
from datetime import date

_TIME = re.compile(r"(.{10})(?:[Tt ](\d\d):(\d\d)(?::(\d\d)(\.\d+)?)? ?(?:[Zz]|([-+])(\d\d):?(\d\d)?)?)?")
_UNIX_EPOCH = date(1970, 1, 1).toordinal()


def microseconds(time: str) -> int:
    """As PostgreSQL reads it: in UTC unless it says otherwise, and with 24:00 and leap seconds carried over."""
    found = _TIME.fullmatch(time)
    if not found:
        raise ValueError(time)
    day, hour, minute, second, fraction, sign, zone_hour, zone_minute = found.groups("0")
    zone = (int(zone_hour) * 60 + int(zone_minute)) * (-1 if sign == "-" else 1)
    minutes = ((date.fromisoformat(day).toordinal() - _UNIX_EPOCH) * 24 + int(hour)) * 60 + int(minute) - zone
    return (minutes * 60 + int(second)) * 1_000_000 + round(float(fraction) * 1_000_000)
