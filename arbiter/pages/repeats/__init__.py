"""Makes a request that is sent twice take effect once, and gives both the same answer.

A page's form is recognised by its CSRF token, which Django masks anew for every page that it
renders. So the same token with the same content is a double tap, a reload or Back. A program or a
script names its request with an `Idempotency-Key` header.
"""
