"""The text in the Two cards page's batch box."""

from upcard.documents.fields import Fields
from upcard.documents.json_text import Json
from upcard.errors import InputError
from upcard.text import plain_newlines

BLANK = ""


def write(text: str) -> Json:
    return {"lines": text.split("\n")}


def read(fields: Fields) -> str:
    lines = fields.items("lines")
    if not all(type(line) in (str, int) for line in lines):
        raise InputError("each of the lines must be text in quotes")
    return plain_newlines("\n".join(map(str, lines)))
