"""How days and times are written."""

from datetime import date, datetime

from bugbattle.engine.messages import Text, msg

_MONTHS = (
    msg("Jan"), msg("Feb"), msg("Mar"), msg("Apr"), msg("May"), msg("Jun"),
    msg("Jul"), msg("Aug"), msg("Sep"), msg("Oct"), msg("Nov"), msg("Dec"),
)  # fmt: skip
_WEEKDAYS = (msg("Mon"), msg("Tue"), msg("Wed"), msg("Thu"), msg("Fri"), msg("Sat"), msg("Sun"))


def day_name(day: date) -> Text:
    weekday, month = _WEEKDAYS[day.weekday()], _MONTHS[day.month - 1]
    return msg("{weekday}, {month} {day}", weekday=weekday, month=month, day=day.day)


def when(moment: datetime) -> Text:
    days, time = (date.today() - moment.date()).days, f"{moment:%H:%M}"
    if days == 0:
        return msg("Today, {time}", time=time)
    if days == 1:
        return msg("Yesterday, {time}", time=time)
    return msg(
        "{month} {day}, {year}, {time}",
        month=_MONTHS[moment.month - 1],
        day=moment.day,
        year=moment.year,
        time=time,
    )


def short_date(moment: datetime) -> Text:
    month = _MONTHS[moment.month - 1]
    return msg("{month} {day}, {time}", month=month, day=f"{moment:%d}", time=f"{moment:%H:%M}")


def short_day(day: date) -> Text:
    return msg("{month} {day}", month=_MONTHS[day.month - 1], day=day.day)


def full_date(day: date) -> Text:
    return msg("{month} {day}, {year}", month=_MONTHS[day.month - 1], day=day.day, year=day.year)
