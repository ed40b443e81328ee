"""A finding of any rule may quote a secret, and shows it masked."""

from random import Random

from tests.support import lint, skill


def test_advice_is_masked():
    token = "dapi" + Random(1).randbytes(16).hex()
    (found,) = lint(skill(name=token), "name-mismatch")
    assert "*" * len(token) in found.help
    assert token not in found.message + found.help


def test_a_short_password_is_masked_where_it_is_quoted_alone():
    password = "tiger" + "739"
    (found,) = lint(skill(name=password, body=f"Use postgres://app:{password}@db.acme.io/shop\n"), "name-mismatch")
    assert "`********`" in found.message
    assert password not in found.message + found.help
