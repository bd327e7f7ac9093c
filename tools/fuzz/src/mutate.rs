//! Mutations of whole words, which leave a text valid far more often than mutations of bytes.

use bstr::ByteSlice;
use fastrand::Rng;

use crate::Target;

const NUMBERS: &str = "0 1 2 3 4 5 7 8 16 17 32 33 64 65 128 255 256 1024 65535 65536 8388608 \
    2147483647 2147483648 4294967295 4294967296 9223372036854775807 9223372036854775808 \
    18446744073709551615 18446744073709551616 -1 -2147483648 -9223372036854775808";

impl Target {
    /// Pieces of the target's grammar, separated by spaces.
    pub fn words(self) -> &'static str {
        match self {
            Self::Ir => {
                "i1 i8 i16 i32 i64 i128 half bfloat float double fp128 x86_fp80 ppc_fp128 ptr \
                 void token label metadata x86_amx {} i8* undef poison zeroinitializer null true \
                 %a %b %r add sub mul sdiv urem shl lshr and xor fadd fsub fdiv sext zext trunc \
                 bitcast addrspacecast addrspace(7) fast nsw inbounds volatile atomic !0 !{} #0"
            }
            Self::Bitcode => "",
            Self::Report => {
                "0 1 -1 4294967295 -9223372036854775808 %index %0 add shl null [] {} Tk Q I E S_ ?$ @@"
            }
            Self::Checks => {
                "\nCHECK: \nCHECK-NEXT: \nCHECK-SAME: \nCHECK-NOT: \nCHECK-DAG: \nCHECK-LABEL: \
                 \nCHECK-EMPTY: \nCHECK-COUNT-2: {LITERAL} {{ }} {{.*}} {{^}} {{$}} {{a|b*}} [[ ]] \
                 [[V:.*]] [[V]] [[$G:x?]] [[TEXT]] [[#]] [[#N:]] [[#N+1]] [[#%#.8X,N:]] [[#%d,N]] \
                 [[#@LINE-1]] [[@LINE]] [[#mul(N,NUMBER)]] div( min( == \r \t \u{e9} \n====\n"
            }
            Self::Regex => {
                "( ) () | * + ? {2} {0} {1,} {0,255} . ^ $ \\1 \\2 (a|b) (a*) [a-z] [^a] []-] \
                 [[:alpha:]] [[:space:]] [[:<:]] [[:>:]] [[.a.]] [[=a=]] \n \n====\n"
            }
            Self::Shell => {
                "| || && & ; ' \" \\ < << > >> 2> 2>&1 &> >& <& * ? [ ! \u{e9} \u{10ff20}"
            }
            Self::RunLines => {
                "\nRUN: \nDEFINE:%{a}= \nREDEFINE:%{a}= \nREQUIRES: \nXFAIL: \nUNSUPPORTED: \
                 \nALLOW_RETRIES: END. \\\n %{a} %if %else %{ %} %% %s %/t %{s:real} %(line) \
                 %(line-1) %(line+1) %{readfile: {{ }} {{a.*}} ( ) ! && || , * \r \u{e9}"
            }
            Self::Costs => {
                "legal exact \nllvm \ntarget x86 aarch64 arm amdgpu none add mul fadd sext load \
                 extractelement insertelement shufflevector select icmp v4i32 v4f32 nxv4i32 i32 \
                 p64 < * ! , - = /lane direct expand invalid uniform-const sse2 avx2 neon 1000000"
            }
        }
    }
}

/// Changes one word of `input`, and leaves its last byte to pick the options.
pub fn mutate_words(input: &[u8], words: &str, random: &mut Rng) -> Vec<u8> {
    let (&choice, text) = input.split_last().unwrap_or((&0, input));
    let is_word = |byte: &u8| byte.is_ascii_alphanumeric() || b"%_".contains(byte);
    let mut tokens: Vec<&[u8]> = text.chunk_by(|a, b| is_word(a) && is_word(b)).collect();
    let places: Vec<usize> = (0..tokens.len()).filter(|&at| tokens[at] != b" ").collect();
    let Some(&place) = random.choice(&places) else {
        return input.to_vec();
    };
    let old = tokens[place];
    let new = replacement(old, &tokens, words, random);
    match random.u8(..8) {
        0 => return [text, &[random.u8(..)]].concat(),
        1 => tokens.insert(place, &new),
        2 => {
            let run = &tokens[place..tokens.len().min(place + random.usize(1..12))];
            let copies = run.repeat(*random.choice(&[1, 2, 30, 300]).unwrap_or(&1));
            tokens.splice(place..place, copies);
        }
        3 | 4 => tokens[place] = &new,
        // Changing every use at once keeps types and names in agreement.
        _ => (tokens.iter_mut().filter(|token| **token == old)).for_each(|token| *token = &new),
    }
    [tokens.concat(), vec![choice]].concat()
}

fn replacement(old: &[u8], tokens: &[&[u8]], words: &str, random: &mut Rng) -> Vec<u8> {
    let stem = old.trim_end_with(|character| character.is_ascii_digit());
    let mut one_of = |list: &str| {
        let list: Vec<&str> = list.split(' ').collect();
        list[random.usize(..list.len())].as_bytes().to_vec()
    };
    let (number, word) = (one_of(NUMBERS), one_of(words));
    match random.u8(..4) {
        0..3 if stem.len() < old.len() => [stem, &number].concat(),
        0 => tokens[random.usize(..tokens.len())].to_vec(),
        _ => word,
    }
}
