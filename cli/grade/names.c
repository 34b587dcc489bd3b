// Both names are taken apart into bare letters and their accents, as Unicode's form NFD does, and
// then compared. The C library cannot do that, so the accented letters are listed here.
#include "cli/grade/names.h"

#include <ctype.h>
#include <wchar.h>

#include "base/memory.h"

enum { MOST_LETTERS = 1024, NO_BREAK_SPACE = 0xA0 };

// Each accent, and in pairs the Latin, Greek, Cyrillic and kana letters with it and without it.
static const struct {
    uint32_t accent;
    const wchar_t *pairs;
} accented[] = {
    {0x0300, L"ÀAÈEÌIÒOÙUàaèeìiòoùuǛÜǜüǸNǹnЀЕЍИѐеѝиḔĒḕēṐŌṑōẀWẁwẦÂầâẰĂằăỀÊềêỒÔồôỜƠờơỪƯừưỲYỳy"},
    {0x0301, L"ÁAÉEÍIÓOÚUÝYáaéeíióoúuýyĆCćcĹLĺlŃNńnŔRŕrŚSśsŹZźzǗÜǘüǴGǵgǺÅǻåǼÆǽæǾØǿøΆΑΈΕΉΗΊΙΌΟΎΥ"
             L"ΏΩΐϊάαέεήηίιΰϋόούυώωЃГЌКѓгќкḈÇḉçḖĒḗēḮÏḯïḰKḱkḾMḿmṌÕṍõṒŌṓōṔPṕpṸŨṹũẂWẃwẤÂấâẮĂắăẾÊếê"
             L"ỐÔốôỚƠớơỨƯứư"},
    {0x0302, L"ÂAÊEÎIÔOÛUâaêeîiôoûuĈCĉcĜGĝgĤHĥhĴJĵjŜSŝsŴWŵwŶYŷyẐZẑzẬẠậạỆẸệẹỘỌộọ"},
    {0x0303, L"ÃAÑNÕOãañnõoĨIĩiŨUũuṼVṽvẪÂẫâẴĂẵăẼEẽeỄÊễêỖÔỗôỠƠỡơỮƯữưỸYỹy"},
    {0x0304, L"ĀAāaĒEēeĪIīiŌOōoŪUūuǕÜǖüǬǪǭǫӢИӣиӮУӯуḠGḡgḸḶḹḷṜṚṝṛ"},
    {0x0306, L"ĂAăaĔEĕeĞGğgĬIĭiŎOŏoŬUŭuЎУЙИйиўуӁЖӂжӐАӑаӖЕӗеḜȨḝȩẶẠặạ"},
    {0x0307, L"ĊCċcĖEėeĠGġgİIŻZżzḂBḃbḊDḋdḞFḟfḢHḣhṀMṁmṄNṅnṖPṗpṘRṙrṠSṡsṤŚṥśṦŠṧšṨṢṩṣṪTṫtẆWẇwẊXẋxẎY"
             L"ẏyẛſ"},
    {0x0308, L"ÄAËEÏIÖOÜUäaëeïiöoüuÿyŸYΪΙΫΥϊιϋυЁЕЇІёеїіӒАӓаӚӘӛәӜЖӝжӞЗӟзӤИӥиӦОӧоӪӨӫөӬЭӭэӰУӱуӴЧӵч"
             L"ӸЫӹыḦHḧhṎÕṏõṺŪṻūẄWẅwẌXẍxẗt"},
    {0x0309, L"ẢAảaẨÂẩâẲĂẳăẺEẻeỂÊểêỈIỉiỎOỏoỔÔổôỞƠởơỦUủuỬƯửưỶYỷy"},
    {0x030A, L"ÅAåaŮUůuẘwẙy"},
    {0x030B, L"ŐOőoŰUűuӲУӳу"},
    {0x030C, L"ČCčcĎDďdĚEěeĽLľlŇNňnŘRřrŠSšsŤTťtŽZžzǍAǎaǏIǐiǑOǒoǓUǔuǙÜǚüǦGǧgǨKǩkǮƷǯʒǰjȞHȟh"},
    {0x030F, L"ȀAȁaȄEȅeȈIȉiȌOȍoȐRȑrȔUȕuѶѴѷѵ"},
    {0x0311, L"ȂAȃaȆEȇeȊIȋiȎOȏoȒRȓrȖUȗu"},
    {0x031B, L"ƠOơoƯUưu"},
    {0x0323, L"ḄBḅbḌDḍdḤHḥhḲKḳkḶLḷlṂMṃmṆNṇnṚRṛrṢSṣsṬTṭtṾVṿvẈWẉwẒZẓzẠAạaẸEẹeỊIịiỌOọoỢƠợơỤUụuỰƯựư"
             L"ỴYỵy"},
    {0x0324, L"ṲUṳu"},
    {0x0325, L"ḀAḁa"},
    {0x0326, L"ȘSșsȚTțt"},
    {0x0327, L"ÇCçcĢGģgĶKķkĻLļlŅNņnŖRŗrŞSşsŢTţtḐDḑdḨHḩh"},
    {0x0328, L"ĄAąaĘEęeĮIįiŲUųuǪOǫo"},
    {0x032D, L"ḒDḓdḘEḙeḼLḽlṊNṋnṰTṱtṶUṷu"},
    {0x032E, L"ḪHḫh"},
    {0x0330, L"ḚEḛeḬIḭiṴUṵu"},
    {0x0331, L"ḆBḇbḎDḏdḴKḵkḺLḻlṈNṉnṞRṟrṮTṯtẔZẕzẖh"},
    {0x3099, L"がかぎきぐくげけごこざさじしずすぜせぞそだたぢちづつでてどとばはびひぶふべへ"
             L"ぼほゔうゞゝガカギキグクゲケゴコザサジシズスゼセゾソダタヂチヅツデテドトバハ"
             L"ビヒブフベヘボホヴウヷワヸヰヹヱヺヲ"},
    {0x309A, L"ぱはぴひぷふぺへぽほパハピヒプフペヘポホ"},
};

typedef struct {
    uint32_t items[MOST_LETTERS];
    size_t count;
} Letters;

bool is_utf8(const char *string) {
    while (*string && utf8_length(string) > 0) {
        string += utf8_length(string);
    }
    return *string == '\0';
}

uint32_t code_point(const char *string) {
    const size_t length = utf8_length(string);
    uint32_t code = (uint8_t)*string & (length > 1 ? 0x7FU >> length : 0xFFU);
    for (size_t i = 1; i < length; i++) {
        code = code << 6 | ((uint8_t)string[i] & 0x3FU);
    }
    return code;
}

static void append(Letters *letters, uint32_t code) {
    if (letters->count < MOST_LETTERS) {
        letters->items[letters->count++] = code;
    }
}

// Korean syllables are numbered by their first consonant, their vowel and their last consonant.
static bool add_hangul(Letters *letters, uint32_t code) {
    enum { FIRST_SYLLABLE = 0xAC00, LAST_SYLLABLE = 0xD7A3, VOWELS = 21, ENDINGS = 28 };
    if (code < FIRST_SYLLABLE || code > LAST_SYLLABLE) {
        return false;
    }
    const uint32_t number = code - FIRST_SYLLABLE;
    append(letters, 0x1100 + number / (VOWELS * ENDINGS));
    append(letters, 0x1161 + number / ENDINGS % VOWELS);
    if (number % ENDINGS > 0) {
        append(letters, 0x11A7 + number % ENDINGS);
    }
    return true;
}

static void add_letter(Letters *letters, uint32_t code) {
    for (size_t i = 0; i < COUNT_OF(accented) && code > 0x7F; i++) {
        for (const wchar_t *pair = accented[i].pairs; *pair; pair += 2) {
            if ((uint32_t)pair[0] == code) {
                add_letter(letters, (uint32_t)pair[1]); // It may have another accent.
                append(letters, accented[i].accent);
                return;
            }
        }
    }
    if (!add_hangul(letters, code)) {
        append(letters, code > 0x7F ? code : (uint32_t)tolower((int)code));
    }
}

static void take_apart(const char *name, Letters *letters) {
    letters->count = 0;
    bool follows_space = false;
    for (; *name; name += utf8_length(name) ? utf8_length(name) : 1) {
        const uint32_t code = code_point(name);
        const bool is_space = code <= ' ' || code == NO_BREAK_SPACE;
        if (!is_space && follows_space && letters->count > 0) {
            append(letters, ' ');
        }
        if (!is_space) {
            add_letter(letters, code);
        }
        follows_space = is_space;
    }
}

bool same_name(const char *a, const char *b) {
    Letters left;
    Letters right;
    take_apart(a, &left);
    take_apart(b, &right);
    bool is_same = left.count == right.count;
    for (size_t i = 0; i < left.count && is_same; i++) {
        is_same = left.items[i] == right.items[i];
    }
    return is_same;
}
