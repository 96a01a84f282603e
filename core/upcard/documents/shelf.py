"""Things of one kind that the user keeps by name.

Each has a file to itself, under a name that no other will be given. So two running copies need
no lock, a damaged one harms no other, and a name never has to be a legal file name.
"""

import os
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from upcard.documents.atomic import cause_of, make_folder
from upcard.documents.folders import data_folder
from upcard.documents.formats import Format, ReadError, write_json
from upcard.documents.models import convert, to_plain
from upcard.errors import InputError, UpcardError
from upcard.names import checked_name, name_key
from upcard.notation import quoted

ItemT = TypeVar("ItemT")


class _Contents(NamedTuple):
    items: dict[Path, Any]
    refused: list[ReadError]


@dataclass(frozen=True, kw_only=True)
class Shelf(Generic[ItemT]):
    """Its items are frozen dataclasses. Names are told apart whatever their case."""

    # Its kind is also what an item is called in messages.
    format: Format
    folder: str
    # The model of a file, and the ways between it and an item.
    saved: type[Any]
    write: Callable[[ItemT], object]
    read: Callable[[Any], ItemT]
    name_field: str = "name"
    # Each name that a built-in item goes by, with its title. No new item may take one.
    built_in: Mapping[str, str] = field(default_factory=dict)
    # The titles among those that are newer than the shelf. An item with one keeps it.
    newer: Collection[str] = ()

    def name_of(self, item: ItemT) -> str:
        return str(getattr(item, self.name_field))

    def items(self) -> list[ItemT]:
        """As they are on disk now, in order of name; no two share one."""
        return sorted(self._contents().items.values(), key=lambda it: name_key(self.name_of(it)))

    def refused(self) -> list[ReadError]:
        """Why each file that `items` leaves out could not be read."""
        return self._contents().refused

    def get(self, name: str) -> ItemT | None:
        contents = self._contents()
        return contents.items[path] if (path := self._path_of(name, contents)) else None

    def not_found(self, name: str, others: Collection[str], also: str = "") -> InputError:
        """`others` are the built-in names to offer, and `also` what else `name` might have been."""
        names = ", ".join([*others, *(f'"{self.name_of(item)}"' for item in self.items())])
        faults = "".join(f"; {error}" for error in self.refused())
        what = f"{also}{self.format.kind}"
        return InputError(f'there is no {what} "{quoted(name)}": choose from {names}{faults}')

    def checked_name(self, name: str) -> str:
        """`name` on one tidy line, if an item may have it."""
        if (title := self._built_in_title(name)) and self.get(name) is None:
            raise InputError(f"that name belongs to the built-in {self.format.kind} {title}")
        return checked_name(name, f"a {self.format.kind}")

    def keep(self, item: ItemT, *, overwrite: bool = False) -> ItemT:
        """Save `item`, and return it with its name as kept."""
        name = self.checked_name(self.name_of(item))
        item, path = self.renamed(item, name), self._path_of(name, self._contents())
        if path and not overwrite:
            raise InputError(f'you already have a {self.format.kind} named "{quoted(name)}"')
        make_folder(self._folder())
        write_json(path or self._new_path(name), self.format.marked(to_plain(self.write(item))))
        return item

    def delete(self, name: str) -> None:
        """It is no error if another running copy got there first."""
        if path := self._path_of(name, self._contents()):
            try:
                path.unlink(missing_ok=True)
            except OSError as error:
                raise UpcardError(f"cannot delete {path}: {cause_of(error)}") from error

    def renamed(self, item: ItemT, name: str) -> ItemT:
        return replace(item, **{self.name_field: name})  # type: ignore[type-var]

    def from_json(self, value: object) -> ItemT:
        """One of the shelf's files, wherever it has been carried."""
        return self.format.read(value, self._item)

    def _item(self, content: object) -> ItemT:
        return self.read(convert(content, self.saved))

    def _folder(self) -> Path:
        return data_folder() / self.folder

    def _new_path(self, name: str) -> Path:
        words = "-".join(re.findall("[a-z0-9]+", name.lower()))[:40]
        return self._folder() / f"{words or self.folder}-{os.urandom(6).hex()}.json"

    def _contents(self) -> _Contents:
        contents, folder = _Contents({}, []), self._folder()
        try:
            paths = sorted(folder.glob("[!.]*.json"))
        except OSError as error:
            return _Contents({}, [ReadError(folder, (error.strerror or str(error)).lower())])
        taken = {name_key(it) for it, title in self.built_in.items() if title not in self.newer}
        for path in paths:
            try:
                item = self.format.read_file(path, self._item)
            except ReadError as error:
                contents.refused.append(error)
                continue
            # Two copies may save one name in the same instant.
            name, numbers = self.name_of(item), count(2)
            while name_key(name) in taken:
                name = f"{self.name_of(item)} ({next(numbers)})"
            taken.add(name_key(name))
            contents.items[path] = self.renamed(item, name)
        return contents

    def _path_of(self, name: str, contents: _Contents) -> Path | None:
        named = {name_key(self.name_of(item)): path for path, item in contents.items.items()}
        return named.get(name_key(name))

    def _built_in_title(self, name: str) -> str | None:
        return {name_key(key): title for key, title in self.built_in.items()}.get(name_key(name))
