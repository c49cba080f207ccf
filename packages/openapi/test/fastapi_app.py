from datetime import datetime, time, timedelta
from decimal import Decimal
from typing import Annotated, Literal

from fastapi import FastAPI, Form, Header, Query, UploadFile
from pydantic import BaseModel, Field

app = FastAPI(generate_unique_id_function=lambda route: route.name)


class Card(BaseModel):
    kind: Literal["card"]
    account: int


class Cash(BaseModel):
    kind: Literal["cash"]


class Booking(BaseModel):
    tenant_id: str
    guest: str = Field(pattern=r"^\w+$")
    room: int = Field(le=2**63 - 1)
    starts: datetime
    check_in: time
    lasts: timedelta
    price: Decimal
    note: str | None = "none given"
    payments: list[Annotated[Card | Cash, Field(discriminator="kind")]]
    follows: "Booking | None" = None


class Options(BaseModel):
    force: bool = False


FIELDS = dict(
    tenant_id="acme",
    guest="José",
    room=2**63 - 2,
    starts=datetime(2027, 1, 2, 9),
    check_in=time(14, 30),
    lasts=timedelta(days=1, seconds=1.5),
    price=Decimal("10.10"),
    note=None,
    payments=[Card(kind="card", account=2**62 + 1), Cash(kind="cash")],
)
BOOKING = Booking(**FIELDS, follows=Booking(**FIELDS))


@app.get("/bookings/{number}")
def get_booking(number: int) -> Booking:
    return BOOKING


@app.put("/bookings/{number}")
def put_booking(number: int, booking: Booking):
    return {"number": str(number), "isSame": booking == BOOKING}


@app.get("/search")
def search(tags: Annotated[list[str] | None, Query()] = None, x_trace: Annotated[str | None, Header()] = None):
    return {"tags": tags, "trace": x_trace}


@app.post("/sync")
def sync(options: Options):
    return options


@app.post("/receipts")
async def add_receipt(label: Annotated[str, Form()], scan: UploadFile | None = None):
    return {"label": label, "scan": scan and [scan.filename, list(await scan.read())]}
