"""Revision 1 of the rules: Clinic as the first release played it, from reviews and without the base game's rulebook.

Games saved by that release go on under these rules. All that they do differently from revision 2 is in this package.
"""
