"""The Discord bot: everything that stores, draws or sends."""
