"""The Discord bot: an adapter over a table's views, moves and commands. It knows no game.

Every module but `bot_token` needs the extra `discord`.
"""
