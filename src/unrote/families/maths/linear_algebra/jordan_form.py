"""The Jordan form, from the ranks of powers."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import combinations_with_replacement
from random import Random
from typing import Self

from unrote.algebra import Matrix, group, plus, say, tex
from unrote.core.answer import Answer, Exact
from unrote.core.family import WorkedFamily, changes, preserves, transforms
from unrote.core.problem import Lang
from unrote.core.working import Working
from unrote.families.maths.linear_algebra.rows import echelon
from unrote.families.maths.linear_algebra.spectrum import IDENTITY, A, disguised, jordan_matrix, linear_factors

# At each level, the sizes of the blocks of each eigenvalue.
_SHAPES = [
    [[[2], [1]], [[2], [1]], [[1, 1], [1]], [[2, 1]], [[3]]],
    [[[2], [2]], [[2], [1, 1]], [[2, 1], [1]], [[3], [1]], [[2, 2]], [[3, 1]]],
    [[[2, 2], [1]], [[3, 1], [1]], [[2, 1], [2]], [[3], [1, 1]], [[3, 2]], [[3, 1, 1]], [[2, 2, 1]], [[4, 1]]],
]


@dataclass(frozen=True)
class JordanForm(WorkedFamily):
    """The Jordan form of a matrix whose characteristic polynomial is given."""

    matrix: Matrix
    blocks: tuple[tuple[int, int], ...]
    """The eigenvalue and size of each, in the order asked for."""
    ones_below: bool = False

    @classmethod
    def sample(cls, rng: Random, level: int) -> Self:
        shape = rng.choice(_SHAPES[level - 1])
        spectrum = sorted(zip(rng.sample(range(-4, 6), len(shape)), shape, strict=True))
        blocks = tuple((value, size) for value, sizes in spectrum for size in sizes)
        return cls(disguised(jordan_matrix(blocks), rng, 7), blocks)

    @cached_property
    def multiplicities(self) -> Counter[int]:
        return Counter(value for value, size in self.blocks for _ in range(size))

    def prompt(self, lang: Lang) -> str:
        en, zh = ("below", "下") if self.ones_below else ("above", "上")
        return say(
            lang,
            f"The matrix #1 has characteristic polynomial #2. Find its Jordan form #3, with the ones {en} the "
            "diagonal. Order the blocks by increasing eigenvalue, and those of one eigenvalue by decreasing size. "
            "Write #3 out as a full matrix.",
            f"已知矩阵 #1 的特征多项式为 #2，求其若尔当标准形 #3。约定若尔当块中的 1 位于主对角线{zh}方，"
            "各块按特征值从小到大排列，特征值相同的块按阶数从大到小排列。请写出完整的矩阵。",
            tex("A = #1", self.matrix),
            tex(r"\det(\lambda I - A) = #1", linear_factors(self.multiplicities.elements())),
            "J",
        )

    def form(self, blocks: list[tuple[int, int]]) -> Matrix:
        return jordan_matrix(blocks).transposed() if self.ones_below else jordan_matrix(blocks)

    def answer(self) -> Answer:
        return Exact(self.form(list(self.blocks)))

    def solve(self, work: Working) -> Matrix:
        work.step(
            "For an eigenvalue #1, the number of blocks of size at least #2 is #3.",
            "对特征值 #1，阶数不小于 #2 的若尔当块的个数为 #3。",
            *(
                r"\lambda",
                "k",
                r"\operatorname{rank}((A - \lambda I)^{k - 1}) - \operatorname{rank}((A - \lambda I)^{k})",
            ),
        )
        blocks = [(value, size) for value in self.multiplicities for size in self.block_sizes(work, value)]
        form = work.computed(self.form(blocks), mistake=self.form(blocks[::-1]))
        work.step("In the order asked for, the blocks make up #1.", "按题目约定排列各块，得 #1。", tex("J = #1", form))
        return form

    def block_sizes(self, work: Working, value: int) -> tuple[int, ...]:
        order, multiplicity = len(self.matrix.rows), self.multiplicities[value]
        if multiplicity == 1:
            work.step("The simple eigenvalue #1 has one block, of size 1.", "单特征值 #1 对应一个 1 阶块。", value)
            return (1,)
        possible, power, previous, k = _partitions(multiplicity), Matrix.identity(order), order, 0
        while possible[1:]:
            power, k = power @ (self.matrix - Matrix.identity(order) * value), k + 1
            reduced, name = echelon(power), group(A - value * IDENTITY) ** k if k > 1 else A - value * IDENTITY
            ranks = {sizes: order - sum(min(size, k) for size in sizes) for sizes in possible}
            rank = sum(map(any, reduced.rows))
            rank = work.computed(rank, mistake=min(ranks.values(), key=lambda each: abs(each - rank) or order))
            shown = tex("#1 = #2", name, power), tex(r"\operatorname{rank}(#1) = #2", name, rank)
            if reduced == power:
                work.step("We find #1, so #2.", "计算得 #1，故 #2。", *shown)
            else:
                reduction = tex(r"#1 \sim #2", shown[0], reduced)
                work.step("Row reduction gives #1, so #2.", "作初等行变换，得 #1，故 #2。", reduction, shown[1])
            count = tex("#1 = #2", plus(previous, -rank), previous - rank) if rank else previous
            en, zh = (f" of size at least {k}", f"阶数不小于 {k} 的") if k > 1 else ("", "")
            work.step(
                f"For the eigenvalue #1, the number of blocks{en} is thus #2.",
                f"因此对特征值 #1，{zh}若尔当块的个数为 #2。",
                value,
                count,
            )
            possible, previous = [sizes for sizes in possible if ranks[sizes] == rank], rank
        if possible[0][1:]:
            en = "The sizes of all its blocks add up to the algebraic multiplicity #1, so they can only be #2."
            zh = "该特征值的各块的阶数之和等于代数重数 #1，故阶数只能是 #2。"
        else:
            en, zh = "The size of that block is the algebraic multiplicity #1.", "该块的阶数等于代数重数 #1。"
        work.step(en, zh, multiplicity, list(possible[0]))
        return possible[0]

    def traps(self) -> dict[str, Answer]:
        return {
            "gives each eigenvalue one block": Exact(self.form(list(self.multiplicities.items()))),
            "takes the matrix to be diagonalisable": Exact(Matrix.diagonal(list(self.multiplicities.elements()))),
            "puts the ones on the other side": Exact(self.form(list(self.blocks)).transposed()),
            "reverses the order of the blocks": Exact(self.form(list(self.blocks[::-1]))),
        }

    @preserves
    def irrelevant_change(self, rng: Random) -> Self:
        return replace(self, matrix=self.matrix.transposed())

    @transforms(lambda form: form + Matrix.identity(len(form.rows)) * 2)
    def shifted(self, rng: Random) -> Self:
        blocks = tuple((value + 2, size) for value, size in self.blocks)
        return replace(self, matrix=self.matrix + Matrix.identity(len(self.matrix.rows)) * 2, blocks=blocks)

    @changes
    def other_condition(self, rng: Random) -> Self:
        return replace(self, ones_below=not self.ones_below)


@cache
def _partitions(total: int) -> list[tuple[int, ...]]:
    lists = (combinations_with_replacement(range(total, 0, -1), count) for count in range(1, total + 1))
    return [parts for each in lists for parts in each if sum(parts) == total]
