"""One two-player round, with every draw and every car written out, and every figure worked out from the rules."""

from clinic_script import WAITING, Gains, setting_up


def test_a_two_player_round_line_by_line():
    game = setting_up(2)
    play = game.exactly

    def money():
        return game.tracks("p1").money, game.tracks("p2").money

    def notepad():
        return [" ".join(game.queue(service)) for service in ("psychiatry", "cardiology", "ophthalmology")]

    # Setup. p2 goes first, so p1 has the first pick of the bonus tiles.
    play("draw p2; draw yellow-patient; draw white-patient; draw orange-patient")
    play("draw white-doctor; draw orange-doctor; draw yellow-doctor; draw white-doctor")
    assert game.university() == ["orange", "yellow", "white", "white"]  # at $4, $3, $2 and $1
    play("draw nurse; draw garden; draw money")
    play("ready-made; park d3-north")
    play("build psychiatry-hub b1; build treatment-room b2; build supply-room c2; build entrance b1-south")
    play("park d3-north")
    play("take-bonus nurse; park d3-east")
    play("take-bonus money")
    assert money() == (15, 20)

    # Action 1. p2 builds a Cardiology floor, at $2 + 1 a module. p1 uses one of two queue points.
    play("choose build; choose admit")
    play("build cardiology-hub b1+1; build treatment-room c1+1; done")
    play("admit psychiatry; park a3-north; done")
    play("draw white-patient; draw yellow-patient; draw white-patient")
    assert money() == (15, 14)
    assert notepad() == ["white", "white yellow", "orange white"]

    # Action 2. Hire comes before Admit: p1 pays $2 and $1. p2 brings the yellow to the front, and admits it.
    play("choose admit; choose hire")
    play("hire doctor 3; park a3-west; hire orderly; park b3-north; done")
    play("shift cardiology-2 cardiology-1; admit cardiology; park d3-east; done")
    play("draw red-patient; draw white-patient; draw yellow-patient")
    assert money() == (12, 14)
    assert notepad() == ["white red", "white white", "orange white yellow"]

    # Action 3. p2 hires the yellow doctor for $3. p1 admits two, one of them with no room to go to.
    play("choose hire; choose admit")
    play("hire doctor 2; park c3-north; done")
    play("admit psychiatry; park c3-north; admit ophthalmology; park d1-east; done")
    play("draw white-patient; draw white-patient; draw white-patient")
    assert money() == (12, 11)
    assert notepad() == ["red white", "white white white", "white yellow white"]

    # Move. p2's way to the new room is a1, b1, c1, c1+1: 4 + 4, and 1 for the white doctor.
    play("move yellow-doctor outside c1+1; move yellow-patient cardiology-pre-admissions c1+1")
    play("move white-doctor outside a1; done")
    # p1 takes five people by b1 to b2, at 2 each, and the orderly one step further.
    play("move white-doctor outside b2; move white-doctor outside b2; move nurse outside b2")
    play(f"move white-patient {WAITING} b2; move yellow-patient {WAITING} b2; move orderly outside c2; done")
    assert (game.tracks("p1").time, game.tracks("p2").time) == (13, 9)

    # Patient Care. p2 earns $12. p1 earns $8, and $12 with the nurse.
    play("treat c1+1 yellow-patient yellow-doctor; remove-car c3-north; done")
    play("treat b2 white-patient white-doctor; remove-car a3-north")
    play("treat b2 yellow-patient white-doctor; remove-car a3-west")
    assert money() == (32, 23)

    # Expenses. p2 pays $1 + $2 to doctors and $5 of upkeep. p1 pays $1 to each of four, and the orderly saves all $3.
    play("done")
    assert money() == (28, 15)

    # Popularity, in reverse turn order, from the $16 and the $4 that are left of the incomes.
    assert game.options("buy-popularity")[-1] == "5"
    play("buy-popularity 5")
    assert game.options("buy-popularity")[-1] == "1"
    play("buy-popularity 1")

    # Admin. The university's orange and white become red and yellow, and two more are drawn.
    play("draw white-doctor; draw orange-doctor")
    assert notepad() == ["white", "white white", "yellow white"]
    assert game.university() == ["red", "orange", "yellow", "white"]
    assert game.at("c1+1", "p2") == ["white-doctor"]
    assert game.at("ophthalmology-pre-admissions") == ["red-patient"]
    # The least popular, p2, is first already, so the last player goes first instead.
    assert (game.state.round, game.state.turn_order) == (2, ("p1", "p2"))
    assert game.tracks("p1") == Gains(money=13, time=13, popularity=5)
    assert game.tracks("p2") == Gains(money=12, time=9, popularity=1)
    assert [len(player.cars) for player in game.state.players.values()] == [5, 2]
