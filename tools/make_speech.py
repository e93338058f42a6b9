"""Renders the clips that assets/speech/ lacks, checks them with a speech recognizer, and removes stale ones.

pip install -e ".[speech]"
python tools/make_speech.py

The first run downloads Piper's voice and Whisper from Hugging Face. `tools/speech/lines.py` says which lines
get a clip. If a word comes out wrong, add it to tools/speech/respellings.csv and run this again. To have
another try at a clip, delete it. A run that is stopped keeps what it has finished.
"""

import argparse

from tqdm import tqdm

from bugbattle.client.kit.audio.clips import SUFFIX, path_of, shipped
from bugbattle.engine.system.files import asset
from tools.speech.lines import collect
from tools.speech.record import Entry, read_record, respelled, write_record

_BATCH = 150  # lines between two writes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--list", action="store_true", help="only print what would be rendered and removed")
    parser.add_argument("--threads", type=int, default=1)
    args = parser.parse_args()
    lines = collect()
    scripts = respelled(lines)
    record = {
        name: entry
        for name, entry in read_record().items()
        if name in shipped() and _bare(entry.script) == _bare(scripts.get(name, ""))
    }
    missing = [name for name in lines if name not in record]
    stale = [path_of(name) for name in shipped() if name not in lines]
    if args.list:
        print(*(f"+ {scripts[name]}" for name in missing), *(f"- {path.name}" for path in stale), sep="\n")
        return
    for path in stale:
        path.unlink()
    write_record(record)
    if missing:
        _render({name: lines[name] for name in missing}, scripts, record, args.threads)
    print(f"{len(missing)} clips were rendered, and {len(stale)} removed.")
    _report(record, missing)


def _bare(script: str) -> str:
    """Another capital or end mark is not worth a new clip in the repository."""
    return script.casefold().rstrip(".,!?:")


def _render(lines: dict[str, str], scripts: dict[str, str], record: dict[str, Entry], threads: int) -> None:
    from tools.speech.studio import Studio  # here, since only rendering needs the models

    studio, names = Studio(threads), list(lines)
    batches = 1 + (len(names) - 1) // _BATCH
    for first in tqdm(range(batches), unit="batch"):
        batch = {name: lines[name] for name in names[first::batches]}
        for name, (clip, entry) in studio.make(batch, scripts).items():
            asset("speech", name + SUFFIX).write_bytes(clip)
            record[name] = entry
        write_record(record)


def _report(record: dict[str, Entry], new: list[str]) -> None:
    for entry in (record[name] for name in new if record[name].misheard):
        print(f"{entry.script!r} was heard as {entry.misheard!r}")
    at_once = sum(entry.takes == 1 for entry in record.values()) / len(record)
    at_last = sum(not entry.misheard for entry in record.values()) / len(record)
    megabytes = sum(path.stat().st_size for path in asset("speech").iterdir()) / 1e6
    print(f"There are {len(record)} clips, of {megabytes:.1f} MB.")
    print(f"Whisper understood {at_once:.1%} in their first take, and {at_last:.1%} in the end.")


if __name__ == "__main__":
    main()
