"""War of Bugs on a phone, which is a controller for the big screen.

moves       what the page may send
controller  what each of those does
pad         the touch pad's coordinates, and the marks on it
steering    a selected bug, and the searches for its forecast
panels      what the page is sent
"""
