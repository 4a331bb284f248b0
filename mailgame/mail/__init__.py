"""Bytes to Letter and back: decoding, typed text, automatic mail, who vouches for a sender, composing. Pure."""
