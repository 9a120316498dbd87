def test_the_routes_are_those_of_the_text(cells):
    costs = [(route.time, route.popularity) for route in cells.routes.routes]
    # A grid of 4 by 3 has 38 paths between two corners of one long side.
    assert len(costs) == 38 and costs[0] == (2, -2) and (3, -1) in costs and all(lost for _, lost in costs)
