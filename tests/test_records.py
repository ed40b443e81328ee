import pickle

import pytest

from skilllint.records import NamedTuple


class Point(NamedTuple):
    x: int
    y: int = 2
    z: int = 3

    @property
    def total(self):
        return sum(self)


def test_takes_values_by_place_by_name_and_by_default():
    assert Point(1) == Point(1, 2) == Point(x=1) == Point(1, z=3) == (1, 2, 3)
    assert (Point(1, z=5).z, Point(1).total) == (5, 6)


@pytest.mark.parametrize("values", [(), (1, 2, 3, 4)])
def test_refuses_a_wrong_number_of_values(values):
    with pytest.raises(TypeError):
        Point(*values)


@pytest.mark.parametrize(
    "make",
    [lambda: Point(1, zz=5), lambda: Point(1, 2, 3, w=4), lambda: Point(1, x=2), lambda: Point(y=2)],
    ids=["misspelt", "one too many", "given twice", "left out"],
)
def test_refuses_a_wrong_keyword(make):
    with pytest.raises(TypeError):
        make()


def test_refuses_to_replace_an_unknown_field():
    with pytest.raises(TypeError, match="zz"):
        Point(1)._replace(zz=5)


def test_has_the_methods_of_a_named_tuple():
    assert Point(1)._replace(y=7)._asdict() == {"x": 1, "y": 7, "z": 3}
    assert repr(Point(1)) == "Point(x=1, y=2, z=3)"
    assert pickle.loads(pickle.dumps(Point(4, 5))).y == 5


def test_classes_of_one_size_keep_their_own_names_and_defaults():
    class Size(NamedTuple):
        width: int
        height: int
        depth: int = 9

    assert (Point(y=5, x=4), Size(height=5, width=4)) == ((4, 5, 3), (4, 5, 9))
    assert type(Size(1, 2)) is Size
