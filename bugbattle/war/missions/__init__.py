"""Prepared positions, and the lessons that start from them.

position  a position written as data, its `Setup`, and scripted steps to play from it
lessons   the shipped lessons and challenges, and their goals
"""
