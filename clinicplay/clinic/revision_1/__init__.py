"""Revision 1 of the rules: Clinic as we knew it from reviews and without the base game's rulebook.

Games that were begun under it go on under these rules. All that they do differently from revision 2 is in this package.
"""
