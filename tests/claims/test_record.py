import json

import pytest

from derivations.claims import MIME, read_record, records


def test_records_are_read_in_order_among_other_outputs(judge, shown):
    made = [judge("a", printed="1"), judge("b", derived=2, numeric=2.0)]
    notebook = {"cells": [{"source": "prose"}, {"outputs": [{"text": "hello"}, *shown]}]}
    assert records(json.loads(json.dumps(notebook))) == made


def test_an_id_stands_once(judge, shown):
    judge("a", printed="1")
    with pytest.raises(ValueError, match="two claims have the id 'a'"):
        records({"cells": [{"outputs": shown * 2}]})


@pytest.mark.parametrize(
    ("change", "message"),
    [({"format": 3, "more": 1}, "upgrade"), ({"verdict": "fine"}, "damaged"), ({"parts": 1}, "damaged")],
)
def test_a_record_that_cannot_be_read_says_why(judge, shown, change, message):
    judge(printed="1")
    with pytest.raises(ValueError, match=message):
        read_record({"data": {MIME: shown[0]["data"][MIME] | change}})
