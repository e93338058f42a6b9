"""Prepared positions, and the lessons that start from them.

position  a position written as data, its `Setup`, and scripted steps to play from it
checks    why a mission's goals and triggers do not fit its setup
lessons   the shipped lessons and challenges
"""
