from rulewright.books.shelf import Source, open_book
from support.docs import ROOT

CELLAR = ROOT / "examples/books/cellar.twee"


def book_of(text):
    return open_book(Source("book.twee", text))
