"""Every limit on input. They bind new commands only: what is stored is never checked against them."""

BODY_BYTES = 1_048_576
DECK_FILE_BYTES = 4_194_304
WORKBOOK_UNPACKED_BYTES = 8_388_608
DECK_FILE_CELLS = 500_000
DECK_FILE_ROWS = 2_000
ARCHIVE_BYTES = 8_589_934_592
ARCHIVE_LINE_BYTES = 67_108_864
# Neither SQLite nor PostgreSQL stores a longer value.
STORABLE_EVENT_BYTES = 1_073_741_824
# Blank lines, and space around the others: so much in all, and so much more for each line with content.
ARCHIVE_BLANK_BYTES = 65_536
ARCHIVE_BLANK_BYTES_PER_LINE = 64
ID_LENGTH = 64
NAME_LENGTH = 200
TEXT_LENGTH = 10_000
LIST_ITEMS = 100
NUMBER = 1_000_000
MEMBERS = 200
# For each member, and for the host.
KEYS = 50
HOST_KEYS = 1_000
CHARACTERS = 200
DECK_CARDS = 1_000
# These three count every copy of a card, as `domain.sizes.size_of` measures it.
DECK_BYTES = 5_242_880
COMMAND_BYTES = 8_388_608
TABLE_BYTES = 8_388_608
# However full a deck is, this many Conditions fit beside it.
CONDITIONS_BESIDE_DECK = 100
DEFINED_CONDITIONS = 200
# However many Conditions the players' decks have defined, the GM can define this many more.
GM_DEFINED_CONDITIONS = 100
LOCATIONS = 1_000
TAGS = 100
SCARS = 100
WAITING_DICE = 10
UPLOADED_DECKS = 200
# Different items: with one character or in the stash, and with all of them together.
ITEMS_HELD = 1_000
ITEMS_AT_TABLE = 3_000
ITEM_COUNT = 1_000_000_000_000
ITEM_TEXT_LENGTH = 2_000
PREPARED = 2_000
BROUGHT_IN_AT_ONCE = 50
WAITING_REQUESTS = 100
OPEN_DISPUTES = 100
OPENINGS = 400
OPENED_AUDIENCES = 10_000
STATEMENTS = 100
JOURNAL_PAGES = 20_000
JOURNAL_TEXT_LENGTH = 40_000
JOURNAL_READERS = 100
SEARCH_LENGTH = 200
# How many terms of one event are indexed for each audience. The longest page, in any script, has fewer.
SEARCH_TERMS = 100_000
# The columns of a campaign report's charts, and the cards and Conditions that it has a row for.
REPORT_PERIODS = 50
REPORT_ROWS = 10_000
# How many events back an undo looks, however many notes and statements follow a command.
UNDO_REACH = 250
# How many events back a retcon can reach, and how many edits it can make at once.
RETCON_REACH = 20_000
RETCON_EDITS = 100
# How many conflicts, outcomes or events of each kind a retcon's refusal or a preview lists.
PREVIEW_ITEMS = 100
EVENTS_PER_COMMAND = 5_000
PAGE_SIZE = 1_000
# A page ends with the item that passes this.
PAGE_BYTES = 2_097_152
# For each member. Tests are counted by the minute.
WEBHOOKS = 10
WEBHOOK_TESTS = 10
URL_LENGTH = 2_000
IDEMPOTENCY_KEY_LENGTH = 255
POSITION = 2**53 - 1
