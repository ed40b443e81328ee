"""Values on each side of the thresholds that make a secret. All are built at run time."""

from random import Random

import pytest

from skilllint.secrets import find_secrets

UPPER, LOWER, DIGITS = "BCDFGHJKLMNPQRSTVWXZ", "bcdfghjkmnpqrstvwxz", "26789"


def wordless(length):
    random = Random(length)
    return "".join(random.choice((UPPER, DIGITS, LOWER)[index % 3]) for index in range(length))


def found(template, value):
    text = template.format(value)
    return [text[slice(*secret.span)] for secret in find_secrets(text.encode())]


@pytest.mark.parametrize(("word", "is_secret"), [("Tiger", True), ("Thunder", False)])
def test_a_password_is_random_while_words_make_up_less_than_half(word, is_secret):
    value = word + wordless(12 - len(word))
    assert found('DB_PASSWORD="{}"', value) == [value] * is_secret


@pytest.mark.parametrize(
    ("template", "shortest"),
    [
        ('ACME_TOKEN="{}"', 16),
        ('ACME_KEY="{}"', 20),
        ('DB_PASSWORD="{}"', 8),
    ],
)
def test_the_shortest_generated_value(template, shortest):
    assert found(template, wordless(shortest)) == [wordless(shortest)]
    assert found(template, wordless(shortest - 1)) == []


def test_the_shortest_weak_password_on_a_real_server():
    template = "postgres://app:{}@db.acme.io/shop"
    assert found(template, "tiger" + "739") == ["tiger739"]
    assert found(template, "tiger" + "73") == []
