import random
import string

from skilllint import messages
from skilllint.secrets.masking import masked

TOKEN = "ghp_" + "".join(random.Random(1).choices(string.ascii_letters + string.digits, k=36))
LONG = f"the key for the nightly export job is {TOKEN}"


def test_a_quote_is_masked_before_it_is_shortened():
    assert messages.quote(LONG) == f"`{masked(LONG)[:57]}...`"
    assert TOKEN[4:16] not in messages.quote(LONG)


def test_without_a_masker_shortened_text_is_hidden(monkeypatch):
    monkeypatch.setattr(messages, "_maskers", [])
    assert messages.quote(LONG) == f"`{'*' * 57}...`"
