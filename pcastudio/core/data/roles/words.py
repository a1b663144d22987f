"""What headers and row labels say about their role, in the languages that chemists' tables most often use."""

import re
import unicodedata
from collections.abc import Collection
from functools import lru_cache
from string import ascii_letters

from pcastudio.core.data.cells import UNIT


def any_of(words: str) -> str:
    return "(?:" + "|".join(word.replace("_", " ?") for word in words.split()) + ")"


# not shown: words to look for in files
_SAMPLE = any_of(
    "samples? specimens? objects? obs observations? subjects? patients? individuals? individus? probe proben "
    "echantillons? muestras? amostras? campion[ei] образец проба 样品 样本 试样 樣品 試料 サンプル 시료"
)
_TAG = any_of(
    "id ids no nr n° nº num number numero nummer name names nom nome nombre code codigo label identification "
    "# 编号 名称 名 号"
)
_COUNTED = any_of("lab reading run row record serial scan spectrum file case item test analysis measurement vial sl")
_CLASS = any_of(
    "class classes classe clase klasse group groups groupe grupo gruppe gruppo category categorie categoria kategorie "
    "label labels species especie espece variety variete variedad variedade cultivar sorte treatment класс группа"
)
_ORIGIN = any_of("origin origine origen origem herkunft region country site")
_KIND = any_of(f"type typ tipo kind {_ORIGIN} brand cluster genotype diagnosis condition status target outcome")
# not shown: words to look for in files
_PROCESS = any_of("storage incubation fermentation age?ing drying roast(?:ing)? extraction exposure treatment growing")
# not shown: words to look for in files
_CHINESE_PROCESS = any_of("[贮储][藏存] 发酵 培养 陈化 干燥 炮制 提取 处理 采[收样集摘] 取样 生长 土层")
# not shown: words to look for in files
_FACT = any_of(
    "lat latitude lon long lng longitude easting northing utm.* [xy]_coord.* coord.* elevation altitude depth year "
    "vintage month days? hours? time_point weeks? "
    "date time timestamp datum jahr annee ano fecha duration batch lot rep replicates? "
    r"quarter season rank \w+\scode "
    "replica repetition repeat block plot plate well station order injection.* run_order dilution.* operator analyst "
    "inspector units? set subset split fold visit lims vial position sampled received analy[sz]ed(?:_on)? "
    r"(?:\w+\s)?bar_code "
    "sample_(?:weight|mass|volume|amount) (?:final|injection|extraction)_volume "
    rf"{_PROCESS}\s(?:days?|time|period|weeks?|months?|years?|date|temp|temperature) "
    "einwaage similarity (?:composite|comprehensive)_score "
    "经度 纬度 东经 北纬 海拔(?:高度)? 深度 年 时间 天数 批次 批号 (?:重复|平行)(?:样|次?数)? 性别 "
    rf".*(?:年份|年限|月份|日期) {_CHINESE_PROCESS}(?:时间|天数|温度|深度|期) "
    "[称取进]样(?:量|质量|体积) 称样 样品(?:质量|重量?) 定容(?:体积)? 稀释倍数 排名 名次 排序 综合得分 d_值 相似度 "
    "[树株]龄 施.量"
)
# not shown: words to look for in files
_OF_SUBJECT = re.compile(
    any_of("age edad idade bmi body_mass_index body_weight 年龄 [日周月]龄 体[重质]量?指数 体重")
    + r"(?: (?:at|in) .+| y\w*)?"
)
_RESPONSE = re.compile(
    any_of("response reference quality grade rating concentration conc dose level adulteration sex gender")
)
_CHINESE_CLASS = any_of("类别 分类 组别 分组 品种 种类 类型 标签")
_CHINESE_KIND = any_of("产地 等级")
_NAME = re.compile(
    rf"{_SAMPLE}(?: ?{_TAG})?|{_TAG} (?:de |of |da )?{_SAMPLE}|{_COUNTED} ?{_TAG}|(?:.+ )?id|id .+|identifier"
    r"|s no|sr no|name|names|nom|nome|nombre|code|file|unnamed 0|.*(?:[编标代序样]号|編號|编码|名称)"
    r"|(?:sequence|seq|rack|tray|autosampler) ?(?:position|pos|no|number)?"
)
# Run together, as in wineid. Many chemicals end so too, and German has Chlorid and Oxid.
_IDENTIFIER = re.compile(r"[a-z]{2,}id|\w+ (?:no|nr|code|key)|.+号|accession|voucher|ref|key|uid|serial")
_ENDS_IN_ID = re.compile(
    r".*(?:acid|lipid|solid|liquid|fluid|humid|turbid|oid|oxid|chlorid|fluorid|bromid|[ij]odid|sulfid|cyanid|amid|"
    r"ch?arid|[ck]erid|peptid|[ck]osid|[cz]id|nitrid|[ck]arbid|hybrid|otid|rapid|valid|grid)"
)
_RECORDER = any_of("user login operator analyst technician author owner instrument device computer host")
_BOOKKEEPING = re.compile(
    rf"(?:\w+ )?{_RECORDER}(?: \w+)?"
    r"|username|\w+ed by|(?:acq\w* )?method|mode|application|path|folder|version"
    r"|pass fail|.*(?:操作|检测|检验|测试|测定|分析|实验|记录|审核)(?:员|人|者|人员)|用户名?|仪器.*"
)
_CONTROL = re.compile(
    r"(?<![a-z])(?:blanks?|blk|blanco|branco|[bpst]?qcs?|pool(?:ed)?)(?![a-z])|空白|质控|混标"
    r"|^(?:[cs]rm|gbw)(?![a-z])|^std[ _-]?\d"
)
_ORDINAL = re.compile(r"#|no|nr|n°|num|number|index|idx|row|run|番号")
_CLASS_WORD = re.compile(rf"(?:\w+ )?{_CLASS}(?: ?{_TAG})?|.*{_CHINESE_CLASS}")
_KIND_WORD = re.compile(rf"(?:\w+ )?{_KIND}(?: ?{_TAG})?|.*{_CHINESE_KIND}")
_CODE_WORD = re.compile(rf"(?:{_SAMPLE} )?(?:{_CLASS}|{_KIND})(?: ?{_TAG})?|{_CHINESE_CLASS}|{_CHINESE_KIND}")
_FACT_WORD = re.compile(rf"(?:sampl\w+ |harvest |collection )?{_FACT}(?: ?{_TAG})?")
_OVER_UNIT = re.compile(rf" ?/ ?(?:{UNIT}|[adghms°年月天])$")  # as in 海拔/m
_LOT = re.compile(rf"{any_of('lot batch station plot well vial barcode 批次 批号')}(?: ?{_TAG})?|\w+ code")
_REMARK = re.compile(any_of("comments? notes? remarks? description flags? bemerkung.* commentaires? 备注 说明"))
_INFORMATION = re.compile(
    "|".join(one.pattern for one in (_REMARK, _NAME, _CLASS_WORD, _KIND_WORD, _FACT_WORD, _RESPONSE))
)
_VARIABLE = re.compile(
    any_of(
        "variables? elements? compounds? metabolites? features? parameters? analytes? peaks? genes? oxides? "
        "components? substances? constituents? determinands? lipids? proteins? biochemical characteristic "
        "attributes? descriptors? traits? propert(?:y|ies) indicators? 监测项目 性状 "
        "m_z mz rt retention_time 代谢物 项目 检测项目 组分 元素 指标 化合物 成分 变量"
    )
    + rf"(?: ?{_TAG})?"
)
# not shown: words to look for in files
_MEAN = any_of(
    "means? average avg median std st_dev.* std_dev.* standard_(?:deviation|error) rsd variance totals? "
    "subtotal grand_total coefficient_of_variation relative_standard_deviation "
    "mittelwert standardabweichung stabw summe moyenne ecart_type promedio desvio.* desviacion.* minimum maximum "
    "lod loq mdl detection_limits? "
    "平均值? 均值 平均数 标准偏?差 方差 合计 总计 总和 最大值 最小值 中位数 检出限 "
    "变异系数 相对标准偏差 标准误差? 极差 变幅 变异范围 多样性指数 x_sd? среднее"
)
_STATISTIC = any_of("sd s_d se sem cv sum min max range count n media mw somme suma soma")
# not shown: words to look for in files
_OF_VARIABLES = any_of(
    r"m_z wavelengths? retention_(?:time|index) (?:\w+\s)*limits? guidelines? [pqf]_values? skewness kurtosis "
    "recovery grenzwert 保留时间 回收率 .*限[值量] 偏度 峰度 "
    r".*(?:背景|筛选|管制|标准)值 (?:超标|检出)率.* 国家?标准? gb(?:_t)?_\d{4}.* "
    "(?:background|screening|certified)_values? [lh]sd [pf]_值 权重"
)
_SURE_SUMMARY = re.compile(rf"{_MEAN}(?: \D*)?|\D* {_MEAN}|{_OF_VARIABLES}")
_SUMMARY = re.compile(rf"{_STATISTIC}(?: \D*)?|\D* {_STATISTIC}")
_NUMBERED = re.compile(r"[^(\[\d]*\d")
_UNNUMBERED_LINE = re.compile(r"\n([^(\[\d\n]*+(?!\d).*)")
# Summaries and standards whose label may hold a number.
_NUMBERED_SUMMARY = re.compile(r"\b(?:mean|average)\b|平均|^GB(?:/T)? ?\d{4,5}[-—]\d{4}", re.IGNORECASE)
_SUMMARY_WORDS = ("mean", "average", "平均", "gb")  # whatever that matches holds one of these
_SPREAD = r"(?:[123] ?)?(?:errors?|err|sd|std|stdev|std dev|rsd|se|sem|sigma|σ|uncertainty|unc|误差|标准差)"
_BARE_SPREAD = re.compile(_SPREAD)
_UNCERTAINTY = re.compile(rf"(\S++(?: \S++)*?) (?:{_SPREAD}|[12]s)(?: ?[123]s)?|{_SPREAD} (.+)")
_UNIT = re.compile(rf"[(\[]?(?:{UNIT}(?: ?\(?(?:vol|w/w|v/v|m/m|dw|fw)\)?)?|-|[gLmsK]|counts)[)\]]?", re.IGNORECASE)
_DERIVED = re.compile(rf"{_MEAN}|sum")
_TOTAL = re.compile(any_of("means? average totals? sum 合计 总计 总和"))
_COMPONENT = re.compile(
    r"(?:scores? )?(?:pca?|principal component|dim|lv|主成分) ?(\d{1,2})(?: scores?)?", re.IGNORECASE
)
_DISTANCE = re.compile(r"(?:hotelling\D*)?t2|q(?: residuals?)?|spe|dmod ?x", re.IGNORECASE)
_ELEMENT = any_of(
    "H He Li Be B C N O F Ne Na Mg Al Si P S Cl Ar K Ca Sc Ti V Cr Mn Fe Co Ni Cu Zn Ga Ge As Se Br Kr Rb Sr Y Zr Nb "
    "Mo Ru Rh Pd Ag Cd In Sn Sb Te I Xe Cs Ba La Ce Pr Nd Sm Eu Gd Tb Dy Ho Er Tm Yb Lu Hf Ta W Re Os Ir Pt Au Hg Tl "
    "Pb Bi Th U"
)
_ANALYTE = re.compile(rf"(?=\w{{1,7}}+\b)(?:pH|{_ELEMENT}|H?{_ELEMENT}\d?O\d?)(?: ?[(\[].*)?")
_SPREAD_ROW = re.compile(rf"(?:.* )?(?:{_SPREAD}|cv|st dev|standard deviation|相对标准偏差|标准偏差|变异系数)")
_CAPITAL_WITHIN = re.compile(r"[A-Z](?<=[a-z]{2}.)")
_CHANGE_OF_SCRIPT = re.compile(r"(?<=[一-鿿])(?=[A-Za-z])|(?<=[A-Za-z]{2})(?=[一-鿿])")
_DIGITS = re.compile(r"\d+")
_ACCENT = re.compile("[\u0300-\u036f]")
_IN_BRACKETS = re.compile(r"[(\[](?<=..).*")
_WORD = re.compile(r"[\w°]+|#")
_MOST_REMEMBERED = 1 << 15  # each rule goes through all the headers, so a wide table's must fit
_RACEMIC = re.compile(r"[(（](?:±|\+/-)[)）]|^(?:±|\+/-)-(?=\w)")


def key(name: str) -> str:
    """A name without its letter case and spacing."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


@lru_cache(_MOST_REMEMBERED)
def plain_words(text: str) -> str:
    """Lower-case words without accents, punctuation, or a remark in brackets."""
    text = _CAPITAL_WITHIN.sub(_after_a_space, text[:80])
    if not text.isascii():
        text = _CHANGE_OF_SCRIPT.sub(" ", text)
        text = unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFKD", text)))
    if "(" in text or "[" in text:
        text = _IN_BRACKETS.sub("", text)
    return " ".join(_WORD.findall(text.casefold().replace("_", " ")))


def _after_a_space(found: re.Match[str]) -> str:
    return f" {found[0]}"


def without_digits(name: str) -> str:
    return _DIGITS.sub("", name)


def names_samples(header: str) -> bool:
    return bool(_NAME.fullmatch(plain_words(header))) and not names_classes(header)


def ends_as_identifier(header: str) -> bool:
    """Such as wineid or Core no, where the cells must agree."""
    words = plain_words(header)
    return bool(_IDENTIFIER.fullmatch(words)) and not _ENDS_IN_ID.fullmatch(words) and not names_groups(header)


def names_bookkeeping(header: str) -> bool:
    """Who or what made the record."""
    return bool(_BOOKKEEPING.fullmatch(plain_words(header)))


def is_control(name: str) -> bool:
    """A blank or a quality-control injection."""
    return bool(_CONTROL.search(name.casefold()))


def name_parts(name: str) -> list[str]:
    """A name with no separator, such as olive12, parts where its digits begin."""
    parts = re.findall(r"[^\s_.-]+", name)
    return parts if len(parts) > 1 else re.findall(r"\d+|\D+", name)


def names_spread(label: str) -> bool:
    """Such as RSD or 'W1 SD'."""
    return bool(_SPREAD_ROW.fullmatch(plain_words(label.replace("(", " "))))


def numbers_samples(header: str) -> bool:
    """Such as No, which is also nitric oxide, so the cells must agree."""
    return bool(_ORDINAL.fullmatch(plain_words(header)))


def names_classes(header: str) -> bool:
    words = plain_words(header)
    return bool(_CLASS_WORD.fullmatch(words)) and not re.fullmatch(rf"{_SAMPLE} label", words)


def names_groups(header: str) -> bool:
    """A class, or a weaker word that often stands for one."""
    return names_classes(header) or bool(_KIND_WORD.fullmatch(plain_words(header)))


def names_sex(header: str) -> bool:
    return plain_words(header) in ("sex", "gender")


def names_origin(header: str) -> bool:
    return bool(re.fullmatch(rf"(?:\w+ )?{_ORIGIN}(?: ?{_TAG})?|.*产地", plain_words(header)))


def names_codes(header: str) -> bool:
    """Says beyond doubt that whole numbers are codes, which 'Methyl groups' and 'Target' do not."""
    return bool(_CODE_WORD.fullmatch(plain_words(header))) and header.lower() != "target"


def names_circumstance(header: str) -> bool:
    """Where, when or how a sample was taken. A small y is a response, while Y is yttrium."""
    bare = _OVER_UNIT.sub("", header) if "/" in header else header
    return header == "y" or bool(_FACT_WORD.fullmatch(plain_words(bare)))


def names_lots(header: str) -> bool:
    """A circumstance that names the samples where each has its own."""
    return bool(_LOT.fullmatch(plain_words(header)))


def names_remarks(header: str) -> bool:
    return bool(_REMARK.fullmatch(plain_words(header)))


def names_information(header: str) -> bool:
    """Anything but a measurement."""
    if header[:1].isdigit():
        return False
    if _INFORMATION.fullmatch(plain_words(header)):
        return True
    return (header == "y" or "/" in header) and names_circumstance(header)


def describes_subject(header: str) -> bool:
    """Of the person or animal that a sample came from."""
    return bool(_OF_SUBJECT.fullmatch(plain_words(header)))


def names_variables(header: str) -> bool:
    return bool(_VARIABLE.fullmatch(plain_words(header)))


def is_sure_summary(label: str) -> bool:
    return bool(_SURE_SUMMARY.fullmatch(plain_words(label)))


def is_summary(label: str) -> bool:
    """Also words such as SD and Max, which can be the names of samples."""
    if _NUMBERED.match(label):
        return bool(_NUMBERED_SUMMARY.search(label))
    return is_sure_summary(label) or bool(_SUMMARY.fullmatch(plain_words(label)))


def summaries_among(labels: Collection[str]) -> set[str]:
    """Those that pass `is_summary`. A long table's labels are mostly numbered names, which are ruled out in bulk."""
    text = "\n" + "\n".join(labels)
    lowered = text.casefold()
    suspects = labels if any(word in lowered for word in _SUMMARY_WORDS) else _UNNUMBERED_LINE.findall(text)
    return set(filter(is_summary, set(suspects)))


def is_unit(text: str) -> bool:
    return bool(_UNIT.fullmatch(text)) and not is_analyte(text)


def is_analyte(text: str) -> bool:
    """An element or a simple formula, perhaps with a unit in brackets."""
    return bool(_ANALYTE.fullmatch(text))


def names_statistic(header: str) -> bool:
    return bool(_DERIVED.fullmatch(plain_words(header)))


def names_total(header: str) -> bool:
    """A sum or a mean, which may also have been measured."""
    return bool(_TOTAL.fullmatch(plain_words(header)))


def results_of_pca(headers: list[str]) -> list[int]:
    """The positions of PC1, PC2 and the distances after them. Without a PC1, PC2 is a phytochelatin."""
    plain = [plain_words(header) if header[:1].isalpha() else "" for header in headers]
    numbers = {at: int(found[1]) for at, found in enumerate(map(_COMPONENT.fullmatch, plain)) if found}
    if 1 not in numbers.values():
        return []
    return [at for at in range(min(numbers), len(plain)) if at in numbers or _DISTANCE.fullmatch(plain[at])]


def are_lettered(headers: list[str]) -> bool:
    """Such as x, y, z or A to Z, where a letter says nothing about its column."""
    return all(len(header) == 1 for header in headers) and "".join(headers) in ascii_letters


def uncertainties(headers: list[str]) -> list[int]:
    """The positions of headers such as 'Zn Error' that have their 'Zn', or of a plain 'SD' or '±'."""
    plain = [plain_words(header) if not header[:1].isdigit() else header for header in headers]
    found = {
        at
        for at, header in enumerate(headers)
        if ("±" in header or "+/-" in header) and _is_plus_minus(header, headers)
    }
    found |= {at for at, bare in enumerate(map(_BARE_SPREAD.fullmatch, plain)) if bare and bare[0] != "se"}
    if named := {at: match[1] or match[2] for at, match in enumerate(map(_UNCERTAINTY.fullmatch, plain)) if match}:
        known = {*plain, *(words.split(" ")[0] for at, words in enumerate(plain) if at not in named)}
        found |= {at for at, name in named.items() if name in known}
    return sorted(found)


def _is_plus_minus(header: str, headers: list[str]) -> bool:
    """(±) marks a racemic compound, unless the rest of the header is that of another column."""
    rest = _RACEMIC.sub("", header).strip()
    return rest == header or not rest or (rest in headers and header.startswith(rest))


def names_units(header: str) -> bool:
    return bool(re.fullmatch(r"(?:\w+ )*(?:units?|uom|einheit|unidade?)(?: code)?|.*单位", plain_words(header)))
