"""A photo records where and when it was taken. A post leaves that out."""

from io import BytesIO

from PIL import Image, ImageOps

_NEEDED = "icc_profile", "transparency", "duration", "loop"
_RECORDS = "exif", "xmp", "photoshop", "XML:com.adobe.xmp", "Raw profile type exif"


def without_records(content: bytes) -> bytes:
    """Its rotation is in the same record, so it is turned upright. Other files stay as they are."""
    try:
        photo = Image.open(BytesIO(content))
        photo.load()
    except OSError:
        return content
    if not (photo.getexif() or photo.info.keys() & _RECORDS):
        return content
    kind = "JPEG" if photo.format == "MPO" else photo.format
    is_animated = kind != "JPEG" and getattr(photo, "is_animated", False)
    upright = photo if is_animated else ImageOps.exif_transpose(photo)
    options = {name: photo.info[name] for name in _NEEDED if name in photo.info}
    if kind in ("JPEG", "WEBP", "AVIF"):
        options["quality"] = 92
    upright.info = {}
    upright.save(plain := BytesIO(), kind, save_all=is_animated, **options)
    return plain.getvalue()
