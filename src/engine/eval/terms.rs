//! Everything that the evaluation counts. `weights.txt` says what each is worth.

macro_rules! terms {
    ($($(#[$doc:meta])* $term:ident $(as $stored:ident)?,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum Term {
            $($(#[$doc])* $term,)*
        }

        impl Term {
            pub const ALL: &[Self] = &[$(Self::$term,)*];

            /// The name under which networks and `weights.txt` store its weight. It never changes,
            /// so a term that is renamed keeps it with `as`.
            pub fn stored_name(self) -> &'static str {
                [$([$(stringify!($stored),)? stringify!($term)][0],)*][self as usize]
            }
        }
    };
}

terms! {
    // What a piece is worth. Its reach is the number of squares that it can expect to have.
    /// Being a piece, neither pawn nor royal.
    Piece,
    /// Being a pawn.
    Pawn,
    /// A pawn, by how few files there are: 1 for four, 0 for eight.
    NarrowPawn,
    /// Each square of its reach in capturing.
    Attacks,
    /// Each square of its reach in moving.
    Moves,
    /// A tenth of the square of its reach.
    Concentration,
    /// Each square of its reach ahead, less those behind.
    Forwardness,
    /// Each square that it attacks whatever stands between.
    Leaps,
    /// Each square that it attacks on an empty board.
    Range,
    /// Each square that it attacks only over another piece.
    Hops,
    /// Its reach, as squares in 64 of the board.
    Coverage,
    /// The share of the board within two of its moves.
    Speed,
    /// Its reach, times the share of the board that it never gets to.
    Confinement,
    /// The prize that promotion would bring it.
    Promise,
    /// Each 500 centipawns of its guessed value, by how many ranks there are: 0 for eight, 1 for sixteen.
    Depth,

    // What an army is worth beyond its pieces. Its strength is their guessed value, in thousands.
    /// The root of its strength.
    Army,
    /// Its strength for each enemy pawn, and for each other enemy.
    ArmyAgainstPawns,
    ArmyAgainstPieces,

    // What a piece in hand is worth beyond that.
    /// Being a piece.
    Held,
    /// Being a pawn.
    HeldPawn,
    /// Each square of its reach.
    HeldReach,
    /// Each square that it attacks whatever stands between.
    HeldLeaps,
    /// Each after the first of its kind.
    HeldAgain,
    /// The root of the number of pieces in hand.
    HandSize,
    /// The prize of a pawn that can be dropped safely a move from promotion.
    HeldPromoter,
    /// The same, for the side to move.
    HeldPromoterNow,

    // Where a piece stands.
    /// Reaching from here twice as far as on average.
    Activity,
    /// A light piece in the centre rather than a corner.
    LightCentre,
    /// A heavier one.
    HeavyCentre,
    /// A piece on the far rank rather than its own.
    Advance,
    /// The same, for a piece of little speed.
    SlowAdvance,
    /// The same, for each 500 centipawns of its guessed value.
    HeavyAdvance,
    /// The same, times the share of its reach that is only ahead.
    OneWayAdvance,
    /// A light piece off its first rank.
    Development,
    /// A pawn that has come forward on a middle file.
    PawnCentre,
    /// A pawn on the far rank rather than its own.
    PawnAdvance,
    /// A pawn's prize, one move away; it fades fast with each further move.
    NearPromotion,
    /// The same, fading slowly.
    FarPromotion,
    /// Another piece's prize, one move away.
    PiecePromotion,
    /// A king on a middle file rather than an edge.
    KingFile,
    /// A king on a middle rank rather than an edge.
    KingRank,
    /// A king on an edge file.
    KingEdge,
    /// A king on the middle rank or beyond, rather than its own.
    KingAdvance,
    /// A king on the far rank rather than the middle one.
    KingFar,
    /// A king off its first rank.
    KingOut,

    // How the pieces stand together.
    /// A piece with four times its usual safe moves.
    Mobility,
    /// More, for a piece that is not light.
    HeavyMobility,
    /// A piece with hardly a safe move.
    Trapped,
    /// Each 500 centipawns of a piece with none at all.
    Stuck,
    /// A piece that slides along a file with no own pawn.
    OpenFile,
    /// A light piece in the enemy's half that a pawn guards.
    Outpost,
    /// Pieces of a colour-bound kind on both colours.
    ColourPair as BothColours,
    /// Each square attacked in the enemy's half.
    Space,
    /// Each square attacked twice.
    Grip,
    /// Each square in the centre that a pawn attacks.
    PawnGrip,
    /// Each piece, pawns apart, that another guards.
    Protected as Guarded,
    /// Each pawn that a pawn guards.
    SupportedPawn,
    /// Each two pawns side by side.
    Phalanx,
    /// Each pawn right behind another.
    DoubledPawn,
    /// Each pawn with none on the files beside it.
    IsolatedPawn,
    /// Each step that a pawn can take.
    PawnMoves,
    /// A pawn that no enemy pawn can stop.
    Passed,
    /// Its prize, by how near that is.
    PassedNear,
    /// The same, if nothing blocks or attacks its way.
    PassedFree,
    /// The same, for each step that its king is nearer than the enemy's.
    PassedEscort,
    /// The prize of a pawn that can promote with its next move.
    Promoting,
    /// The same, for the side to move.
    PromotingNow,

    // Threats. Each counts for both sides, and again, as the term after it, for the side to move.
    /// Each enemy attacked.
    Attacked,
    AttackedNow,
    /// Each enemy attacked by a lighter piece.
    ThreatByLesser as Outranked,
    ThreatByLesserNow as OutrankedNow,
    /// Each enemy piece attacked and not guarded.
    Hanging,
    HangingNow,
    /// Each such pawn.
    HangingPawn,
    HangingPawnNow,
    /// Each enemy attacked twice.
    Pressed,
    PressedNow,
    /// Each enemy attacked that has no pawn and at most one piece to guard it.
    Overloaded,
    OverloadedNow,
    /// Each enemy piece that a pawn can attack by a safe step.
    PawnThrusts,
    PawnThrustsNow,
    /// Each 100 centipawns of the best enemy that hangs or is attacked by a lighter one.
    BestPrey,
    BestPreyNow,
    /// The same, of the second best.
    SecondPrey,
    SecondPreyNow,
    /// Each unguarded enemy that the king attacks.
    KingPrey,
    /// Each way, up to three, to move into an attack.
    Offers,
    OffersNow,
    /// Each 100 centipawns of paralysed enemies; more if they are attacked, and more still if they hang.
    Paralysed,
    PreyAttacked,
    PreyHanging,
    /// Being the side to move.
    Tempo,

    // A king's surroundings. Its ring is the squares around it, and its zone those within two steps.
    /// Each own pawn in its ring.
    PawnShelter,
    /// Each own pawn in its zone.
    PawnScreen,
    /// Each other own piece in its ring.
    Shelter,
    /// Each other own piece in its zone.
    ZoneDefenders as Bodyguard,
    /// Each square from which a line to it is open.
    Exposure,
    /// Each own piece within three steps of the enemy king.
    Approach,
    /// Each own pawn in the enemy king's zone.
    Storm,
    /// Each square attacked there.
    ZoneAttacks,
    /// Each own piece that only others keep from attacking the enemy king.
    Aligned,
    /// Each flight, of four, that the enemy king would lack after the best safe check.
    Cornered,
    /// The same, for the side to move.
    CorneredNow,
    /// A safe check that leaves it none.
    MateThreat,
    /// The same, for the side to move.
    MateThreatNow,
    /// Each 100 centipawns that the danger to both kings costs, for the side to move.
    Initiative,

    // The danger to a king. These add up to one number, whose cost grows faster than it does.
    /// Always.
    Danger,
    /// Each piece that attacks its ring.
    RingAttackers as Besiegers,
    /// Each attack on its ring.
    RingAttacks as CourtAttacks,
    /// Each square attacked there that no other piece guards.
    WeakRingSquares as CourtHoles,
    /// Each square there that another piece guards.
    RingDefences as CourtGuards,
    /// Each enemy in its zone.
    ZoneEnemies as Intruders,
    /// Each of its safe moves, up to three.
    Flights,
    /// Each square from which a line to it is open.
    OpenLines,
    /// The enemy has a very strong piece.
    HeavyEnemy,
    /// Each safe check by a light piece, up to two.
    LightChecks,
    /// Each safe check by another piece, up to two.
    HeavyChecks,
    /// Each other check, up to two.
    RiskyChecks,
    /// A safe check by a pawn.
    PawnChecks,
    /// Each kind in hand with a safe check.
    DropChecks,
    /// Each kind in hand with another check.
    RiskyDropChecks,
    /// The enemy has a safe check, and the move.
    CheckNow,
    /// Each piece, pawns apart, in the enemy's hand, up to five.
    HeldPieces,
    /// Each pawn there, up to three.
    HeldPawns,
    /// Each piece or pawn there, up to four, for each square attacked in its ring.
    HeldSiege,
    /// The same, if the enemy has the move.
    HeldSiegeNow,
    /// One over the checks that the enemy still needs.
    FewChecksLeft,
    /// The same, if it has a check to give.
    LastChecks,

    // The other ways to win.
    /// One over the checks that a side still needs.
    ChecksGiven,
    /// Each of those checks.
    ChecksNeeded,
    /// One over the pieces of a group whose loss would end the game.
    Scarcity,
    /// A piece one move from its goal; it fades fast with each further move.
    GoalNear,
    /// The same, fading slowly, and shared among the pieces that may go there.
    GoalFar,
    /// Each move that it still needs, shared likewise.
    GoalSteps,
    /// A safe step into the goal.
    GoalOpen,
    /// The same, for the side to move.
    GoalOpenNow,
    /// The share of the enemy's goal that is attacked.
    GoalGuards,
    /// Each point toward a tiebreak, where that is how games end.
    Points,
    /// A corner, where pieces are flipped by enclosing them.
    Corner,
    /// A square next to it.
    BesideCorner,
    /// Each piece next to an empty square, where pieces are flipped.
    Frontier,
    /// Each winning figure that lacks one piece.
    LacksOne,
    /// Any such, for the side to move.
    LacksOneNow,
    /// Each that lacks two.
    LacksTwo,
    /// Each that lacks three.
    LacksThree,
    /// Each piece that a bridge still lacks.
    BridgeGap,
}
