"""Building a preview each time that its notebook, or a file that it reads, is saved."""

import sys
import time
from contextlib import suppress

from explorable.post.inputs import Stamp, stamp
from explorable.post.writing import Post


def _stamps(post: Post) -> dict[str, Stamp]:
    return {path: stamp(path) for path in (str(post.notebook), *post.results.inputs, *post.linked)}


def watch(post: Post) -> None:
    """Until Ctrl-C."""
    post.notebook.stat()  # which refuses a wrong name at once
    print(f"Watching {post.notebook}. Press Ctrl-C to stop.", flush=True)
    built: dict[str, Stamp] = {}
    changed: set[str] = set()
    with suppress(KeyboardInterrupt):
        while True:
            time.sleep(0.1)
            if (saved := _stamps(post)) == built or not post.notebook.exists():
                continue
            try:
                post.write()
            except (OSError, ValueError, RuntimeError) as error:
                print(f"The page was left as it was: {error}", file=sys.stderr, flush=True)
            # What was saved during a build is built next. But cells may write their own data, so
            # data that changes in one build after another must not start yet another.
            earlier, changed = changed, post.results.changed_inputs()
            own = {path: stamp(path) for path in changed & earlier}
            code = {path: then for path, then in saved.items() if path.endswith(".py")}
            code[str(post.notebook)] = saved[str(post.notebook)]
            known = post.linked | post.results.inputs | own | code
            built = {path: known[path] for path in _stamps(post)}
    print("Stopped watching.")
