import pytest

import clinicplay
from cafe import Cafe, CafeKeys
from clinicplay import extend as x
from clinicplay.clinic.expansions.little_blue_pills import Pills
from clinicplay.clinic.expansions.medical_capsules import Pharmacy
from small_clinics import clinic


def begun(people, *expansions, **keys):
    return clinicplay.new_game("clinic", position=clinic(people, *expansions, **keys), seed=1)


def keys_of(game):
    return game.position("p1").file.expansion_keys


def test_a_designers_keys_and_fittings_are_edited_and_the_record_keeps_them(tmp_path):
    x.register(Cafe)
    game = begun({}, "cafe", beans=1).edited(beans=4, coffee_machines=["a1"])
    game.save(tmp_path / "game.json")
    player = clinicplay.load(tmp_path / "game.json", expansions=[Cafe]).state.players["p1"]
    assert (player.part(CafeKeys).beans, list(player.layout.fitted_with("coffee-machine"))) == (4, ["a1"])
    assert "beans: 4." in str(game.log[-2])
    assert not game.edited(coffee_machines=[]).state.players["p1"].layout.fittings


def test_the_tables_stocks_change_only_where_a_key_is_about_them():
    game = begun({}, "medical-capsules", "little-blue-pills", "disgruntled-patients", capsules=["white"])
    edited = game.edited(capsules=["red"], blue_capsule=True, disgruntled_reserve=1)
    assert [keys_of(edited)[key] for key in ("blue_capsule", "disgruntled_reserve")] == [True, 1]
    assert list(keys_of(edited)["capsules"]) == ["red"]
    assert all(edited.state.part(stock) == game.state.part(stock) for stock in (Pharmacy, Pills))
    assert game.edited(time_capsules=[7]).state.part(Pills) == game.state.part(Pills)._replace(capsules=(7,))


def test_keys_are_checked_as_a_positions_are():
    game = begun({}, "blood-transfusion")
    with pytest.raises(clinicplay.BadInput, match="BLD-A4"):
        game.edited(blood=["c1"])
    with pytest.raises(clinicplay.BadInput, match="capsules"):
        game.edited(capsules=["red"])
