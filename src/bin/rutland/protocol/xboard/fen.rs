//! Positions as XBoard reads and writes them.

use rutland::{Error, Game, Rules, Square};

use super::{dialect::Dialect, outline::with_file};

const CASTLING: usize = 2;
const EN_PASSANT: usize = 3;

/// The start position. XBoard has one castling right for each wing, and takes other letters for
/// gates.
pub fn start(rules: &Rules) -> String {
    let game = Game::new(rules);
    let is_blocked = |square| !rules.has_square(square) || game.walls().contains(square);
    let board = board_field(rules, |square| match game.piece_on(square) {
        Some(piece) => Some(piece.to_string()),
        None => is_blocked(square).then(|| "*".to_owned()),
    });
    let mut fields = fields(&game.fen());
    let hands = fields[0].find('[').map_or("", |start| &fields[0][start..]);
    fields[0] = board + hands;
    let rights = &fields[CASTLING];
    let (castles, has_gates) =
        with_file(rules, |file| (file.has("castling"), file.get("gates").has("admit")));
    if !castles {
        fields[CASTLING] = "-".to_owned();
    } else if !has_gates && !rights.chars().all(|letter| "KQkq-".contains(letter)) {
        let white = if rights.contains(char::is_uppercase) { "KQ" } else { "" };
        let black = if rights.contains(char::is_lowercase) { "kq" } else { "" };
        fields[CASTLING] = [white, black].concat();
    }
    fields.join(" ")
}

pub fn read(fen: &str, rules: &Rules, dialect: Dialect) -> Result<Game, Error> {
    let (game, mut given) = (Game::new(rules), fields(fen));
    // The second engine of a match is sent the first one's start, and must keep all its rights.
    if given == fields(&start(rules)) {
        return Ok(game);
    }
    if let Some(board) = given.first_mut()
        && let Some(plain) = without_holes(board, rules)
    {
        *board = plain;
    }
    if let Some(en_passant) = given.get_mut(EN_PASSANT) {
        *en_passant = dialect.read_squares(en_passant);
    }
    game.with_fen(&given.join(" "))
}

fn fields(fen: &str) -> Vec<String> {
    fen.split_whitespace().map(str::to_owned).collect()
}

/// XBoard writes `*` for a square that the board lacks, and we count it as empty. `None` if `board`
/// has no such mark, or the wrong size.
fn without_holes(board: &str, rules: &Rules) -> Option<String> {
    let cells = |row: &str| {
        let mut cells = Vec::new();
        for run in row.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()) {
            let run = str::from_utf8(run).ok()?;
            match run.parse::<u8>() {
                Ok(empty) => cells.resize(cells.len() + usize::from(empty), None),
                Err(_) => cells.push(Some(run.to_owned())),
            }
        }
        (cells.len() == usize::from(rules.files())).then_some(cells)
    };
    let rows: Vec<_> = board.rsplit('/').map(cells).collect::<Option<_>>()?;
    let content = |square: Square| {
        let cell = rows[usize::from(square.rank())][usize::from(square.file())].clone();
        cell.filter(|cell| cell != "*" || rules.has_square(square))
    };
    (board.contains('*') && rows.len() == usize::from(rules.ranks()))
        .then(|| board_field(rules, content))
}

/// The first field of a FEN, with `content` on each square that is not empty.
pub fn board_field(rules: &Rules, content: impl Fn(Square) -> Option<String>) -> String {
    let row = |rank| {
        let squares = (0..rules.files()).filter_map(|file| Square::new(file, rank));
        let cells: Vec<_> = squares.map(&content).collect();
        let runs = cells.chunk_by(|left, right| left.is_none() && right.is_none());
        runs.map(|run| run[0].clone().unwrap_or_else(|| run.len().to_string())).collect::<String>()
    };
    (0..rules.ranks()).rev().map(row).collect::<Vec<_>>().join("/")
}
