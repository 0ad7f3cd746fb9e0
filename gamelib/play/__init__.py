"""The games that people play, in a notebook and in a post.

Each game has one script, which draws a *scene* and sends back the player's moves. In a notebook
the kernel makes the next scene. In a post a dealer does, from a *lookup* that Python has filled.
"""
