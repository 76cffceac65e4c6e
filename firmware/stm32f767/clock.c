/* The clock tree, the core voltage and the flash interface. */
#include "board.h"
#include "registers.h"

enum {
    PLL_M = 4, /* 2 MHz into the VCO, from the ST-LINK's 8 MHz */
    PLL_R = 2,
    VCO_INPUT_MHZ = 2,
    RNG_MHZ = 48,
    MHZ_PER_WAIT_STATE = 30, /* at 2.7-3.6 V */
    SCALE_3_MAX_MHZ = 144,
    SCALE_2_MAX_MHZ = 168,
    SCALE_1_MAX_MHZ = 180, /* over-drive goes beyond */
    MAX_POLLS = 100000,    /* tens of milliseconds on the HSI, where all the waiting is done */
};

/* The PLL's P divider for each clock: the one that lets Q give the RNG exactly 48 MHz. */
static const struct {
    uint8_t mhz, p;
} profiles[] = {
    {24, 8}, {30, 8}, {32, 6},  {36, 4},  {40, 6},  {48, 4},  {60, 4},  {72, 2},
    {84, 4}, {96, 2}, {108, 4}, {120, 2}, {144, 2}, {168, 2}, {192, 2}, {216, 2},
};

/* PLLCFGR for a clock, or 0 if it has no profile. */
static uint32_t pll_settings(uint32_t mhz) {
    for (size_t i = 0; i < sizeof profiles / sizeof *profiles; i++) {
        if (profiles[i].mhz == mhz) {
            uint32_t p = profiles[i].p, vco = mhz * p;
            return RCC_PLLCFGR_HSE(PLL_M, vco / VCO_INPUT_MHZ, p, vco / RNG_MHZ, (uint32_t)PLL_R);
        }
    }
    return 0;
}

static bool wait_for(const volatile uint32_t *reg, uint32_t mask, uint32_t value) {
    for (uint32_t polls = 0; polls < MAX_POLLS; polls++) {
        if ((*reg & mask) == value) {
            return true;
        }
    }
    return false;
}

/* The voltage scale and the PLL's dividers can be written only while the PLL is off. */
static const char *stop_pll(void) {
    RCC_CFGR &= ~RCC_CFGR_SW;
    if (!wait_for(&RCC_CFGR, RCC_CFGR_SWS, RCC_CFGR_SWS_HSI)) {
        return "SWS never showed the HSI";
    }
    PWR_CR1 &= ~PWR_CR1_ODSWEN;
    if (!wait_for(&PWR_CSR1, PWR_CSR1_ODSWRDY, 0)) {
        return "ODSWRDY never dropped";
    }
    PWR_CR1 &= ~PWR_CR1_ODEN;
    if (!wait_for(&PWR_CSR1, PWR_CSR1_ODRDY, 0)) {
        return "ODRDY never dropped";
    }
    RCC_CR &= ~RCC_CR_PLLON;
    return wait_for(&RCC_CR, RCC_CR_PLLRDY, 0) ? NULL : "PLLRDY never dropped";
}

static const char *start_pll(uint32_t mhz) {
    if (!(RCC_CR & RCC_CR_HSEON)) {
        RCC_CR |= RCC_CR_HSEBYP;
        RCC_CR |= RCC_CR_HSEON;
    }
    if (!wait_for(&RCC_CR, RCC_CR_HSERDY, RCC_CR_HSERDY)) {
        return "HSERDY never rose: no 8 MHz clock from the ST-LINK";
    }
    uint32_t vos = PWR_CR1_VOS_SCALE(mhz <= SCALE_3_MAX_MHZ ? 3u : mhz <= SCALE_2_MAX_MHZ ? 2u : 1u);
    write_field(&PWR_CR1, PWR_CR1_VOS, vos);
    if (!wait_for(&PWR_CR1, PWR_CR1_VOS, vos)) {
        return "VOS did not take its value";
    }
    RCC_PLLCFGR = pll_settings(mhz);
    RCC_CR |= RCC_CR_PLLON;
    if (!wait_for(&RCC_CR, RCC_CR_PLLRDY, RCC_CR_PLLRDY)) {
        return "PLLRDY never rose";
    }
    return wait_for(&PWR_CSR1, PWR_CSR1_VOSRDY, PWR_CSR1_VOSRDY) ? NULL : "VOSRDY never rose";
}

static const char *start_overdrive(void) {
    PWR_CR1 |= PWR_CR1_ODEN;
    if (!wait_for(&PWR_CSR1, PWR_CSR1_ODRDY, PWR_CSR1_ODRDY)) {
        return "ODRDY never rose";
    }
    PWR_CR1 |= PWR_CR1_ODSWEN;
    return wait_for(&PWR_CSR1, PWR_CSR1_ODSWRDY, PWR_CSR1_ODSWRDY) ? NULL : "ODSWRDY never rose";
}

/* Still on the HSI, where any number of wait states is enough. */
static const char *switch_to_pll(uint32_t mhz) {
    uint32_t wait_states = (mhz - 1) / MHZ_PER_WAIT_STATE;
    write_field(&FLASH_ACR, FLASH_ACR_LATENCY, wait_states);
    if (!wait_for(&FLASH_ACR, FLASH_ACR_LATENCY, wait_states)) {
        return "LATENCY did not take its value";
    }
    RCC_CFGR = RCC_CFGR_PPRE1_DIV4 | RCC_CFGR_PPRE2_DIV2;
    RCC_CFGR |= RCC_CFGR_SW_PLL;
    return wait_for(&RCC_CFGR, RCC_CFGR_SWS, RCC_CFGR_SWS_PLL) ? NULL : "SWS never showed the PLL";
}

const char *board_set_clock(uint32_t mhz) {
    if (!pll_settings(mhz)) {
        return "no profile for this clock_mhz";
    }
    /* Over-drive may be switched only while the other peripherals have no clock. They keep their settings. */
    uint32_t gpio = RCC_AHB1ENR & RCC_AHB1ENR_GPIOD, uart = RCC_APB1ENR & RCC_APB1ENR_USART3;
    if (uart) {
        board_uart_flush();
    }
    if (RCC_AHB2ENR & RCC_AHB2ENR_RNG) {
        RNG_CR = 0;
    }
    RCC_AHB1ENR &= ~gpio;
    RCC_AHB2ENR &= ~RCC_AHB2ENR_RNG;
    RCC_APB1ENR &= ~uart;
    enable_clock(&RCC_APB1ENR, RCC_APB1ENR_PWR);

    const char *failure = stop_pll();
    if (!failure) {
        failure = start_pll(mhz);
    }
    if (!failure && mhz > SCALE_1_MAX_MHZ) {
        failure = start_overdrive();
    }
    if (!failure) {
        failure = switch_to_pll(mhz);
    }
    enable_clock(&RCC_AHB1ENR, gpio);
    enable_clock(&RCC_APB1ENR, uart);
    return failure;
}

void board_set_flash_accel(bool on) {
    /* The ART can be emptied only while it is off. */
    FLASH_ACR &= ~(FLASH_ACR_ARTEN | FLASH_ACR_PRFTEN);
    FLASH_ACR |= FLASH_ACR_ARTRST;
    FLASH_ACR &= ~FLASH_ACR_ARTRST;
    if (on) {
        FLASH_ACR |= FLASH_ACR_ARTEN | FLASH_ACR_PRFTEN;
    }
}
