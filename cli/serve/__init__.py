"""Club night on phones: web pages over the same API as the commands."""
