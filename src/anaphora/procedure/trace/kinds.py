"""General words for ingredients, and the listed ones that each may stand for."""

from anaphora.procedure.trace.terms import stem, stems

_HERBS = "parsley basil thyme rosemary oregano dill mint cilantro sage chive tarragon marjoram bay"
_SPICES = (
    "salt peppercorn cumin coriander paprika turmeric cinnamon nutmeg allspice cardamom cayenne masala "
    "saffron fenugreek mace powder spice"
)
_MEMBERS = {
    "cheese": "cheddar parmesan parmigiano pecorino mozzarella gruyere feta ricotta brie gouda gorgonzola",
    "pasta": "spaghetti penne macaroni linguine fettuccine tagliatelle fusilli rigatoni orzo noodle",
    "noodle": "spaghetti linguine fettuccine udon soba ramen vermicelli",
    "meat": "beef pork lamb mutton veal chicken turkey steak mince sausage venison",
    "beef": "steak sirloin chuck brisket",
    "fish": "salmon cod haddock tuna trout halibut tilapia mackerel bass snapper",
    "nut": "almond walnut pecan hazelnut cashew peanut pistachio",
    "berry": "strawberry raspberry blueberry blackberry cranberry",
    "stock": "broth bouillon",
    "broth": "stock bouillon",
    "bread": "baguette sourdough ciabatta loaf brioche",
    "herb": _HERBS,
    "spice": f"{_SPICES} pepper",
    "seasoning": f"{_SPICES} pepper {_HERBS}",
    "vegetable": "onion leek carrot celery potato turnip parsnip courgette zucchini aubergine eggplant pea "
    "bean broccoli cauliflower cabbage spinach mushroom squash tomato corn asparagus kale shallot pepper",
    "dry": f"flour sugar soda cocoa oat cornmeal cornflour cornstarch starch yeast semolina bran {_SPICES}",
    "wet": "milk buttermilk water oil egg yogurt cream juice honey syrup vanilla extract vinegar butter",
}
KINDS = {stem(kind): stems(members) for kind, members in _MEMBERS.items()}
_OF_VEGETABLES = stems("bell red green yellow orange sweet")


def is_of_kind(kind: str, terms: tuple[str, ...], heads: frozenset[str]) -> bool:
    """`kind` is a stem, and the others are a listed item's."""
    if stem("pepper") in heads and _OF_VEGETABLES.isdisjoint(terms) == (kind == stem("vegetable")):
        return False  # black pepper is no vegetable, and a bell pepper no spice
    return not heads.isdisjoint(KINDS.get(kind, ()))
