import pytest

from voidmind.scenarios.files.documents import FieldError
from voidmind.scenarios.schema.catalogue import Catalogue, Definition


class Gun(Definition):
    strength: int | None = None
    range: int | None = None


STOCK = [Gun(name="light rifle", strength=3, range=24), Gun(name="cannon", strength=9, range=48)]
GUNS = Catalogue("guns", "a gun", STOCK, Gun(name="plain", range=8), {"big gun": "cannon"})


def stats(catalogue, name):
    return (found := catalogue.find(name)).name, found.strength, found.range


def test_a_stock_name_changes_only_what_it_gives():
    own = GUNS.with_own([Gun(name="Big-Gun", range=60)])
    assert stats(own, "cannons") == stats(own, "big gun") == ("cannon", 9, 60)
    assert stats(own, "Light_Rifle") == ("light rifle", 3, 24)


def test_a_new_one_starts_from_what_it_is_like_or_from_nothing():
    spark, ember = Gun(name="Spark", like="cannon", range=6), Gun(name="Ember", like="spark")
    own = GUNS.with_own([spark, ember, Gun(name="Pike", strength=1)])
    assert (stats(own, "ember"), stats(own, "pike")) == (("Ember", 9, 6), ("Pike", 1, 8))


def test_mistakes_name_their_place():
    with pytest.raises(FieldError, match="Did you mean 'cannon'") as caught:
        GUNS.with_own([Gun(name="Spark", like="canon")])
    assert caught.value.place == ("guns", 0, "like")
    with pytest.raises(FieldError, match="used twice"):
        GUNS.with_own([Gun(name="cannon"), Gun(name="big gun")])


def test_only_an_unused_near_miss_is_doubted():
    own = GUNS.with_own([Gun(name="canon"), Gun(name="lite rifle"), Gun(name="x", like="canon")])
    assert [each.place for each in own.doubts([])] == [("guns", 1, "name")]
    assert not list(own.doubts([own.find("lite rifle")]))


def test_a_plural_in_ies_and_a_near_miss_of_an_alias():
    own = GUNS.with_own([Gun(name="Missile battery"), Gun(name="big gnu")])
    assert own.find("missile batteries").name == "Missile battery"
    assert [each.place for each in own.doubts([])] == [("guns", 1, "name")]
