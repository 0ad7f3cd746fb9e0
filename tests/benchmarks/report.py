"""One line per ratio."""


def report(name, slow, fast, remark=""):
    print(f"{name:<46}{slow:>10.4g} s /{fast:>9.3g} s = {slow / fast:>9,.1f}x {remark}", flush=True)
