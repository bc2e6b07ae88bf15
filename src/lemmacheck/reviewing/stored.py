"""A review as a JSON document."""

from typing import Any

import msgspec

from lemmacheck import __version__
from lemmacheck.reviewing.results import Review


def to_document(review: Review) -> dict[str, Any]:
    return {"schema": review.schema, "version": __version__, **msgspec.to_builtins(review)}
