"""Every ```pycon block of the README and the docs runs."""

from pathlib import Path

import pytest
from manual import examples_pass, pages_with_examples


@pytest.mark.parametrize("page", pages_with_examples(Path(__file__).parents[1]), ids=lambda page: page.name)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert examples_pass(page)
