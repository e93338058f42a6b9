"""Lists every field that a stored type can hold, in a form that no renaming of classes changes."""

import msgspec
from msgspec import inspect


def fields_of(root, kind):
    """By path, such as "cards.setup.house.hand_size": how that field is stored."""
    return dict(_walk(root, inspect.type_info(kind)))


def _walk(path, kind):
    if isinstance(kind, inspect.StructType):
        path += f"<{kind.tag}>" if kind.tag else ""
        for index, field in enumerate(kind.fields):
            where = f"{path}.{field.encode_name}"
            yield (
                where,
                {
                    "index": index if kind.array_like else None,
                    "default": _default(field),
                    "omitted_at_default": kind.cls.__struct_config__.omit_defaults,
                },
            )
            yield from _walk(where, field.type)
    if isinstance(kind, inspect.NamedTupleType):
        for index, field in enumerate(kind.fields):
            yield (
                f"{path}.{field.name}",
                {"index": index, "default": _default(field), "omitted_at_default": False},
            )
    for attribute in ("types", "item_types"):
        for part in getattr(kind, attribute, ()):
            yield from _walk(path, part)
    for attribute in ("item_type", "value_type"):
        if part := getattr(kind, attribute, None):
            yield from _walk(path, part)


def _default(field):
    if field.required:
        return "required"
    if field.default_factory is not msgspec.NODEFAULT:
        return _as_json(field.default_factory())
    return "unset" if field.default is msgspec.NODEFAULT else _as_json(field.default)


def _as_json(value):
    # A nested struct's own fields are listed too, and it may gain more.
    return (
        "its fields' defaults" if isinstance(value, msgspec.Struct) else msgspec.json.encode(value).decode()
    )
