"""Packs games for other people: as a web site, one file or a program."""
