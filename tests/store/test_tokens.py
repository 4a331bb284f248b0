import json

import pytest

from mailgame.store.records import Digest, Offer, Request, Shown, decode_token

# Formats 1 to 3 may have the fields of every kind in each row.
ROW = {"id": 1, "key": "k", "player": 2, "at": 3.0, "lines": [], "other_address": None, "done": False}


@pytest.mark.parametrize(
    ("fields", "token"),
    [
        ({"lines": ["resign"]}, Request(1, "k", 2, 3.0, ["resign"])),
        ({"lines": ["1-5"], "seats": {}, "is_offer": False}, Request(1, "k", 2, 3.0, ["1-5"])),
        ({"lines": ["1-5"], "seats": {}, "is_offer": True, "moves_in": []}, Offer(1, "k", 2, 3.0, ["1-5"])),
        (
            {"seats": {"m": {"secret_key": "s", "decision": 4, "news_from": 5}}, "is_offer": False},
            Digest(1, "k", 2, 3.0, {"m": Shown("s", 4, 5)}),
        ),
    ],
)
def test_a_stored_token_opens_as_its_own_kind(fields, token):
    assert decode_token(json.dumps(ROW | fields)) == token
