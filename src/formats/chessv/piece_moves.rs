//! The methods of a piece, which give it its moves.

use super::{
    Result, Span, classes,
    machine::Machine,
    moves::{self, Attribute},
    value::{Call, Signature, Spanned, Value},
};
use crate::error::Fault;

const MOST_MOVES: usize = 512;
/// What copying a move costs, in steps of the interpreter.
const STEPS_PER_COPY: usize = 8;

pub(super) const METHODS: &[Signature] = &{
    let mut all = [("", ""); 12];
    let (builders, others) = all.split_at_mut(moves::BUILDERS.len());
    builders.copy_from_slice(moves::BUILDERS);
    others.copy_from_slice(&[
        ("AddMoveCapability", "capability"),
        ("AddMovesOf", "piece"),
        ("FindMove", "direction"),
        ("RemoveMoveCapability", "direction"),
        ("SetNotation", "symbol"),
    ]);
    all
};

impl Machine<'_> {
    pub fn call_piece(&mut self, piece: usize, call: &Call) -> Result<Value> {
        let (name, argument) = (call.method("a piece", METHODS)?, &call.arguments[0]);
        let way = match (name, &argument.value) {
            ("SetNotation", _) => {
                self.set_notation(piece, call.name, argument)?;
                return Ok(Value::Null);
            }
            ("FindMove", _) => {
                let index = self.find_move(piece, argument)?;
                return Ok(Value::Move(self.pieces[piece].moves[index]));
            }
            ("RemoveMoveCapability", _) => {
                argument.direction()?;
                self.fetch_moves(piece, &call.span)?;
                match self.find_move(piece, argument) {
                    Ok(index) => _ = self.pieces[piece].moves.remove(index),
                    Err(fault) => self.warn(fault),
                }
                return Ok(Value::Null);
            }
            ("AddMoveCapability", &Value::Move(way)) => way,
            ("AddMoveCapability", _) => {
                return Err(argument.expected("a move capability", "MoveCapability( <1, 0>, 2 )"));
            }
            _ => self.new_move(moves::build(name, call)?),
        };
        self.give_move(piece, way, &call.span).map(|()| Value::Move(way))
    }

    fn give_move(&mut self, piece: usize, way: usize, span: &Span) -> Result<()> {
        if self.pieces[piece].moves.len() >= MOST_MOVES {
            return Err(Fault::new(
                span.clone(),
                format!("a piece has at most {MOST_MOVES} moves"),
            ));
        }
        self.pieces[piece].moves.push(way);
        self.spend(STEPS_PER_COPY * (1 + self.moves[way].paths.len()), span)
    }

    /// The place among the piece's moves of the first in `direction`.
    fn find_move(&mut self, piece: usize, direction: &Spanned) -> Result<usize> {
        self.fetch_moves(piece, &direction.span)?;
        let (wanted, piece) = (direction.direction()?, &self.pieces[piece]);
        piece.moves.iter().position(|&way| self.moves[way].direction == wanted).ok_or_else(|| {
            direction
                .fault(format!("the piece has no move in the direction {}", moves::spell(wanted)))
                .with_help("a direction is <ranks, files>, so <1, 0> is forward")
        })
    }

    pub fn add_moves_of(
        &mut self,
        piece: usize,
        original: &Spanned,
        attributes: &[Attribute],
    ) -> Result<()> {
        let is_open = |class| self.expanding.contains(class);
        let is_built_in = |class: &str| classes::BUILT_IN.iter().any(|&(name, _)| name == class);
        let class = match &original.value {
            // A piece that is being defined has no moves to lend: its name means the class.
            &Value::PieceType(other) if is_open(&self.pieces[other].class) => {
                self.class_named_like(other)
            }
            &Value::PieceType(other) => {
                return self.copy_moves(other, piece, attributes, &original.span);
            }
            Value::PieceClass(class) => class.clone(),
            _ => return Err(original.expected("a piece or a piece class", "`Knight`")),
        };
        let is_scripted =
            self.scripted(&class).is_some() && !(is_open(&class) && is_built_in(&class));
        let model = self.new_piece(&class, is_scripted, &original.span);
        self.copy_moves(model, piece, attributes, &original.span)
    }

    fn copy_moves(
        &mut self,
        from: usize,
        to: usize,
        attributes: &[Attribute],
        span: &Span,
    ) -> Result<()> {
        self.fetch_moves(from, span)?;
        for way in self.pieces[from].moves.clone() {
            let mut copy = self.moves[way].clone();
            attributes.iter().for_each(|attribute| attribute.apply(&mut copy));
            let copy = self.new_move(copy);
            self.give_move(to, copy, span)?;
        }
        Ok(())
    }

    /// Runs the piece's `AddMoves`, if that is still to do. `span` is what needs its moves.
    pub fn fetch_moves(&mut self, piece: usize, span: &Span) -> Result<()> {
        let name = self.pieces[piece].class.clone();
        let awaits_moves = std::mem::take(&mut self.pieces[piece].awaits_moves);
        let Some(class) = self.scripted(&name).filter(|_| awaits_moves) else { return Ok(()) };
        if self.expanding.contains(&name) {
            return Err(Fault::new(
                span.clone(),
                format!("`{name}` is defined in terms of itself"),
            ));
        }
        self.spend(class.header.len() + class.variables.len(), span)?;
        self.declare_members(class)?;
        self.expanding.push(name);
        self.run_hook(class, "AddMoves", Some(piece))?;
        self.expanding.pop();
        Ok(())
    }
}
