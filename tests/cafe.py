"""An expansion from outside the package, with one of everything that `clinicplay.extend` offers."""

from dataclasses import dataclass

from clinicplay import extend as x


class CafeRules(x.RuleSet):
    coffee_fee: x.Amount = x.setting(50, "A patient cured by coffee pays", "CAFE-2")
    barista_salary: x.Amount = x.setting(2, "The barista's salary", "CAFE-1")


class CafeKeys(x.PositionKeys):
    beans: x.Amount = 2


class Barista(x.Role):
    name, title = "barista", "Barista"
    colour, sign = "saddlebrown", "B"
    is_staff = one_to_a_clinic = True

    def salary(self, state, player, figure):
        return "CAFE-1", state.rules.barista_salary

    def score(self, state, player, figure):
        return "CAFE-1", 3


class Lounge(x.Module):
    name, title, rule = "lounge", "lounge", "CAFE-3"
    holds = {"nurses": 2}  # noqa: RUF012

    def stock(self, rules, players):
        return players


class CoffeeMachine(x.Fitting):
    name, title, rule = "coffee-machine", "coffee machine", "CAFE-4"
    position_key = "coffee_machines"

    def price(self, rules, floor):
        return 1

    def site_refusal(self, layout, space):
        return x.Refusal("CAFE-4", "A coffee machine goes in a hub.") if space not in layout.hubs else None


BEANS = x.Supply("beans", lambda state, player: player.part(CafeKeys).beans, x.Refusal("CAFE-2", "No beans are left."))


def add_beans(player, beans):
    player.put(CafeKeys(beans=min(99, player.part(CafeKeys).beans + beans)))


class ServeCoffee(x.Care):
    usage = "serve-coffee ROOM PATIENT"
    label = "Serve coffee to the {patient} on {room}"

    def options(self, state, player):
        return player.rooms_with(x.PATIENT)

    def plan(self, state, player, room, name):
        patient = self.find_patient(player, name, room)
        if isinstance(patient, x.Refusal):
            return patient
        if not (baristas := player.free(Barista(), room)):
            return x.Refusal("CAFE-2", "Coffee takes a free Barista in the room.")
        action = "serves coffee to the {patient} on {room}"
        return x.Treatment("CAFE-2", action, patient, (baristas[0],), state.rules.coffee_fee, uses=(BEANS,))

    def afterwards(self, state, player, treatment):
        add_beans(player, -1)
        super().afterwards(state, player, treatment)


class BuyBeans(x.Verb):
    usage = "buy-beans"

    def refusal(self, state, player):
        return player.money_refusal(1, "CAFE-5")

    def play(self, state, player):
        state.finish_step()
        add_beans(player, 1)
        state.adjust("CAFE-5", player, "{who} buys beans for ${money}.", money=-1)


@dataclass
class Restocking(x.Decision):
    verbs = (BuyBeans(), x.Done("Buy no beans"))

    def prompt(self, state):
        return x.Prompt("CAFE-5", "buy beans, or not")


class Cafe(x.Expansion):
    name, title = "cafe", "Café"
    summary = "A barista cures patients with coffee."
    catalogue = {  # noqa: RUF012
        "CAFE-1": "Each clinic starts with a barista, who is paid $2 and scores 3.",
        "CAFE-2": "The barista uses up beans to cure one patient in the same room with an espresso, for $50.",
        "CAFE-3": "A lounge is a special that holds 2 nurses, and scores 4.",
        "CAFE-4": "A coffee machine costs $1, stands in a hub, and adds $1 to the fees of adjacent treatment rooms.",
        "CAFE-5": "In Admin, each player may buy beans for $1.",
    }
    settings = CafeRules
    position_keys = CafeKeys
    roles = (Barista(),)
    components = (Lounge(), CoffeeMachine())
    verbs = ((x.Caring, ServeCoffee()),)
    sheet = (x.SheetLine("care", "An espresso cures a patient for ${coffee_fee}.", "CAFE-2"),)

    def tokens(self, state, player):
        return [x.Token("beans", number=player.part(CafeKeys).beans)] if player else []

    def clinic_opened(self, state, player):
        return [x.Do(x.arrive, player.seat, x.Figure(Barista()))]

    def room_bonuses(self, state, player, room):
        near = set(player.layout.fitted_with("coffee-machine")) & set(player.layout.grid.adjacent[room])
        return [x.Line("CAFE-4", "a coffee machine", 1)] * len(near)

    def admin_begins(self, state, player):
        return [Restocking(player.seat)]

    def score_lines(self, state, player):
        return [x.Line("CAFE-3", "a lounge", 4)] * len(player.layout.spaces_with("lounge"))
