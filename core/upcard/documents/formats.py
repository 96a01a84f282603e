"""What every kind of saved file shares: its name, its version, and the way up from older ones."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from upcard.documents import json_text
from upcard.documents.atomic import WriteError, write_atomically
from upcard.documents.json_text import Json
from upcard.documents.models import by_plain_key, unquoted
from upcard.errors import InputError
from upcard.notation import described
from upcard.text import MAX_BYTES, MAX_MEGABYTES, SAVE_AS_TEXT, read_stream

ValueT = TypeVar("ValueT")


class ReadError(InputError):
    """A saved file was refused, and is as it was."""

    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(f"cannot open {path}: {cause}")
        self.path = path
        self.cause = cause


def only_adds_keys(content: Json) -> Json:
    """The migration to a format whose new keys, when left out, mean what the older one meant.

    The number still rises, so that an earlier release asks to be updated, and blames no key.
    """
    return content


@dataclass(frozen=True, slots=True)
class Format:
    kind: str
    # The first turns the content of format 1 into that of format 2, and so on. Never remove one.
    migrations: tuple[Callable[[Json], Json], ...] = ()
    max_depth: int = json_text.MAX_DEPTH
    # For a kind that people write from nothing: a file with no marks is of format 1.
    mark_is_optional: bool = False

    @property
    def version(self) -> int:
        return len(self.migrations) + 1

    def marked(self, content: Json) -> Json:
        return {"upcard": self.kind, "format": self.version, **content}

    def read(self, value: object, reader: Callable[[Json], ValueT]) -> ValueT:
        given = by_plain_key(value if isinstance(value, dict) else {})
        kind, version = (unquoted(given.pop(key, (key, None))[1]) for key in ("upcard", "format"))
        if self.mark_is_optional and isinstance(value, dict) and kind in (None, self.kind):
            kind, version = self.kind, 1 if version is None else version
        if kind != self.kind:
            raise InputError(f'it is not an Upcard {self.kind}: it lacks "upcard": "{self.kind}"')
        if type(version) is not int or version < 1:
            raise InputError(f'"format" must be a whole number from 1, not {described(version)}')
        if version > self.version:
            raise InputError(
                f"it was saved by a newer Upcard, in format {described(version)}, and this one "
                f"reads up to format {self.version}; update Upcard to open it"
            )
        content = dict(given.values())
        for migrate in self.migrations[version - 1 :]:
            content = migrate(content)
        return reader(content)

    def read_file(self, path: Path, reader: Callable[[Json], ValueT]) -> ValueT:
        try:
            # Opening a pipe would wait for ever.
            if path.exists() and not path.is_file():
                raise InputError("it is a folder" if path.is_dir() else "it is not a plain file")
            with path.open("rb") as file:
                return self.read(json_text.parse(read_stream(file), self.max_depth), reader)
        except OSError as error:
            raise ReadError(path, (error.strerror or str(error)).lower()) from error
        except InputError as error:
            # The advice for a list of cases does not suit a saved file.
            cause = str(error).replace("the input", "it").removesuffix(f": {SAVE_AS_TEXT}")
            raise ReadError(path, cause) from error


def write_json(path: Path, content: Json, *, in_ascii: bool = False) -> None:
    """Never writes a file too large to open again."""
    data = json_text.encode(content, in_ascii=in_ascii)
    if len(data) > MAX_BYTES:
        raise WriteError(path, f"it would be larger than the limit of {MAX_MEGABYTES} MB")
    write_atomically(path, data)
